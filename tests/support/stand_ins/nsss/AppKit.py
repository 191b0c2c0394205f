import json
import os

import numpy as np
import soundfile
from Foundation import NSObject, due

_VOICES = {f"com.apple.{each[0]}": each for each in json.loads(os.environ["STAND_IN_VOICES"])}


class NSSpeechSynthesizer(NSObject):
    def initWithVoice_(self, voice):
        self._voice, self._stopped = next(iter(_VOICES)), False
        return self

    @staticmethod
    def availableVoices():
        return sorted(_VOICES)

    @staticmethod
    def attributesForVoice_(voice):
        name, language, _ = _VOICES[voice]
        return {"VoiceIdentifier": voice, "VoiceName": name, "VoiceLocaleIdentifier": language}

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        """An unknown voice is refused by the result, which pyttsx3 ignores."""
        self._voice = voice if voice in _VOICES else self._voice
        return voice in _VOICES

    def rate(self):
        return self._rate

    def setRate_(self, rate):
        self._rate = rate

    def volume(self):
        return 1.0

    def setVolume_(self, volume):
        pass

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def stopSpeaking(self):
        self._stopped = True

    def startSpeakingString_toURL_(self, text, path):
        """Returns at once. The run loop writes the file, as AIFF whatever its name."""

        def finish():
            if not self._stopped:
                time = np.arange(round(len(text) * 12 / self._rate * 22_050)) / 22_050
                tone = np.sin(2 * np.pi * _VOICES[self._voice][2] * time) / 2
                soundfile.write(path, tone, 22_050, format="AIFF")
            self._delegate.speechSynthesizer_didFinishSpeaking_(self, not self._stopped)

        self._stopped = False
        due.append(finish)
