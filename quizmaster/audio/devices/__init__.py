"""The microphone and the loudspeaker, each in a child process that is replaced when it fails."""
