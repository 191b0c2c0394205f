import json
import os

import numpy as np
import soundfile

from comtypes import COMError

waiting_events = []


class Token:
    def __init__(self, name, language, hz):
        self.Id, self.name, self.hz = f"HKEY_LOCAL_MACHINE\\Tokens\\{name}", name, hz
        self.attributes = {"Language": language, "Gender": "Female"} if language else {}

    def GetDescription(self):
        return self.name

    def GetAttribute(self, name):
        if name not in self.attributes:
            raise COMError("not found")
        return self.attributes[name]


class SpVoice:
    def __init__(self):
        self.tokens = [Token(*voice) for voice in json.loads(os.environ["STAND_IN_VOICES"])]
        self.Voice, self.Rate, self.AudioOutputStream = self.tokens[0], 0, None

    def GetVoices(self):
        return self.tokens

    def Speak(self, text, flags=0):
        """Returns when it is done. Its event comes later, and only to a thread that pumps."""
        if not -10 <= self.Rate <= 10:
            raise COMError("invalid argument")
        seconds = len(text) / 15 / 3 ** (self.Rate / 10)
        tone = np.sin(2 * np.pi * self.Voice.hz * np.arange(round(seconds * 22_050)) / 22_050)
        self.AudioOutputStream.sound = tone / 2
        if self.EventInterests:
            waiting_events.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))


class SpFileStream:
    def Open(self, name, mode):
        self.name = name

    def close(self):
        soundfile.write(self.name, self.sound, 22_050)


def CreateObject(name):
    return {"sapi.spvoice": SpVoice, "sapi.spfilestream": SpFileStream}[name.lower()]()


def GetEvents(source, sink):
    source.sink = sink
