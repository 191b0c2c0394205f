from types import SimpleNamespace

due = []
NSDefaultRunLoopMode = "default"


class NSObject:
    @classmethod
    def alloc(cls):
        return cls.__new__(cls)

    def init(self):
        return self


class NSRunLoop:
    @classmethod
    def currentRunLoop(cls):
        return cls()

    def limitDateForMode_(self, mode):
        return None

    def runMode_beforeDate_(self, mode, date):
        if due:
            due.pop(0)()
        return True


def _schedule(seconds, target, selector, info, repeats):
    due.append(lambda: getattr(target, selector.replace(":", "_"))(None))


NSTimer = SimpleNamespace(
    scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=_schedule
)
NSURL = SimpleNamespace(fileURLWithPath_=str)
NSDate = SimpleNamespace(dateWithTimeIntervalSinceNow_=float)
