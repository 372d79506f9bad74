"""The closed classes of English that the writer may use beyond the glosses as they stand."""

# Forms of one word. Any of them says a gloss that is another.
AUXILIARIES = [
    "be am is are was were been being 'm 're 's",
    "have has had having 've",
    "do does did done doing",
    "will shall 'll",
    "would 'd",
]
PRONOUNS = [
    "I me my mine myself",
    "you your yours yourself yourselves",
    "we us our ours ourselves",
    "they them their theirs themselves",
    "he him his himself she her hers herself it its itself",  # Romanian's two genders do not settle which
]
LINKS = [
    "the",
    "a an",
    "of",
    "to",
    "in",
    "on",
    "at",
    "for",
    "with",
    "by",
    "from",
    "into",
    "about",
    "as",
    "than",
    "that which who whom whose what",
    "there",
    "one ones",
    "let",
    "used",
    ",",
    "-",
]
FAMILIES = [family.split() for family in AUXILIARIES + PRONOUNS + LINKS]
# The writer may put these anywhere. A model knows them by their place in this list, so a change needs a new model.
SMALL_WORDS = [word for family in FAMILIES for word in family if word != "an"]
FAMILY_OF = {word.lower(): family for family in FAMILIES for word in family}
PARTICLES = frozenset(["in", "on", "by", "about"])
PREPOSITIONS = PARTICLES | {"at", "for", "with", "from", "into"}  # "of" and "to" may come from a case
PERSONAL = frozenset(" ".join(PRONOUNS).lower().split())

# What may stand for a gloss, besides its inflections. These are written only where a gloss calls for them.
KIN = {
    word: others.split()
    for words, others in {
        "can": "could able",
        "may might": "may might",
        "must should": "must should",
        "this these": "this these",
        "those": "these",
        "much many": "much many",
        "little few": "little few",
        "more most": "more most",
        "less least": "less least fewer",
        "also too": "also too either",
        "all every each whole": "all every each whole",
        "other another": "other another others else",
        "some any": "some any",
        "something anything": "something anything",
        "someone somebody anyone anybody": "someone anyone",
        "everyone everybody": "everyone",
        "everything": "all",
        "oh": "o",
        "until": "till",
        "if whether": "if whether",
        "anymore": "more longer",
        "longer": "anymore",
        "still": "yet",
        "between among": "between among",
        "person": "people",
    }.items()
    for word in words.split()
}

# Each negative word: the forms that negate, and those that it takes once another word has ("not ... anything").
NEGATIVES = {
    word: (negating.split(), negated.split())
    for word, (negating, negated) in {
        "not": ("not n't no", ""),
        "no": ("no not n't none", "any"),
        "none": ("none no", "any"),
        "never": ("never", "ever"),
        "nothing": ("nothing", "anything"),
        "nobody": ("nobody no", "anybody anyone"),
        "nowhere": ("nowhere", "anywhere"),
        "neither": ("neither nor no", "either or even"),
        "nor": ("nor neither", "either or"),
        "without": ("without", ""),
    }.items()
}

# Function words that count as content, since a line without one says something else.
WEIGHTY = frozenset(
    """
    if but or because although though until before after against above below under only few can may must should
    """.split()
)
