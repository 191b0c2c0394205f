from comtypes import client


def PumpWaitingMessages():
    while client.waiting_events:
        client.waiting_events.pop(0)()
