from Foundation import NSObject

_stoppers = []


class PyObjCAppHelperRunLoopStopper(NSObject):
    shouldStop = False

    def shouldRun(self):
        return not self.shouldStop

    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, loop):
        _stoppers.append(stopper)

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(loop):
        _stoppers.pop()


def stopEventLoop():
    if _stoppers:
        _stoppers[-1].stop()
