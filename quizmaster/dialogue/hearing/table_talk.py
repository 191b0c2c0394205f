"""What people say when they are not talking to the quizmaster."""

from quizmaster._language import language

COMMONEST = language().phrases("talk", "commonest")
COMMON = language().phrases("talk", "common")
STOCK_PHRASES = language().phrases("talk", "stock_phrases")
