"""What people say when they are not talking to the quizmaster.

A recogniser hears everything as the nearest thing on its list, so talk must be on the list too.
"""

_COMMONEST = """
    i you the a it and that to of yeah so is we in no but oh um uh like it's this what do have
    know okay was be for on just not one they think well or if with he she can don't that's
    there right mm hmm huh ah all yes i'm are at
"""

_COMMON = """
    about actually after again against ago agree almost already also always am an another any
    anyone anything anyway around as ask away back bad because been before being believe best
    better between big bit both bring by call called came can't careful certain change check
    come comes coming could couldn't course cool crisps dad day definitely did didn't different
    dinner does doesn't doing done door down drink each easy eat either else end enough even ever
    every everybody everyone everything exactly example except excuse fact fair far feel few film
    films find fine first food found friend from front fun funny get gets getting give glass go
    goes going gone gonna good got great guess guy guys had half hand hang happen happened happy
    hard has haven't having he's hear heard hello her here hey hi him his hold home honestly hope
    house how i'd i'll i've idea into isn't its keep kid kids kind kitchen knew last late later
    least leave left less let let's life listen little long look looking looks lot love made make
    makes making man many matter may maybe me mean means meant might mind mine minute mom money
    more most movie much must my name need never new next nice night nobody nothing now off often
    old once only open other our out over own part people perhaps person phone piece pizza place
    play please point pretty probably problem put quite rather read real really remember room said
    same saw say saying says scene second see seem seems seen she's should show side since sit
    small some somebody someone something sometimes song sorry sort sound sounds still story stuff
    such suppose sure table take talk talking tea tell than thank thanks their them then there's
    these they're thing things thinking those though thought through today together told tomorrow
    too took true try trying under understand until up us use used very wait want wanted wants
    wasn't watch watched water way we'll we're we've week went were what's whatever when where
    whether which while who whole why will win wine without woman won't wonder word work works
    world worry would wouldn't wow wrong year years yesterday yet you'll you're you've your
"""

_STOCK_PHRASES = """
    i don't know, i don't think so, you know, i mean, i'm not sure, no idea, hang on, hold on,
    come on, wait a minute, what do you think, do you think, are you sure, the one with,
    the one where, it's not, it can't be, i've never seen it, don't accept that, don't say,
    kind of, sort of, a lot of, going to, have to, all right, not ready, are you ready, oh my god,
    yeah, yes, no, okay, right, mm, hmm, mm hmm, uh huh, so, well, what, sorry, wow, thanks
"""

COMMONEST = tuple(_COMMONEST.split())
COMMON = tuple(_COMMON.split())
STOCK_PHRASES = tuple(" ".join(phrase.split()) for phrase in _STOCK_PHRASES.split(","))
