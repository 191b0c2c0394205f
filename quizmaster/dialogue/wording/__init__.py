"""All that the quizmaster says. A listener can't skim, so lines are short."""
