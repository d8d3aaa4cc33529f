### The report that gathers the answers to a game's questions.

questions-kind = Report
questions-answered =
    { $questions ->
        [one] 1 question
       *[other] { $questions } questions
    }, answered.
questions-some-answered =
    { $whole } of { $questions ->
        [one] 1 question
       *[other] { $questions } questions
    } answered in full.
questions-partial = This report is partial: { $why }.
questions-has-mistake = a question has a mistake
questions-unanswered = Not answered.
questions-no-answer = It has no answer, since { $why }.
questions-mistaken = It has no answer, since it has a mistake.
questions-mistake = The mistake
