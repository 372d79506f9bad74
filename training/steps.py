"""Every step, with what it makes and what it reads. `all` runs them in this order."""

from training.runner import CORPUS, Step


def under(folder: str, names: str) -> list[str]:
    return [folder + name for name in names.split()]


def data(names: str) -> list[str]:
    return under(CORPUS, names)


def learned(names: str) -> list[str]:
    return under("lexicons/", names)


def work(names: str) -> list[str]:
    return under("training/work/", names)


def code(names: str) -> list[str]:
    return [f"{name}.py" for name in under("wsdapps/", names)]


# Corpora
SEMCOR = data("senses/train/semcor.data.xml.gz senses/train/semcor.gold.key.txt.gz")
PARALLEL = data("translation/train/*.tsv.gz")
SENSE_TAGGED = [*SEMCOR, *PARALLEL, *data("senses/train/glosstag-*.xml.gz"), "training/english/sentences.txt"]
GLOSSED = [*data("translation/glossed/train.tsv"), "corpora/glossed/*.tsv"]
GLOSSED_FOR_TUNING = data("translation/glossed/tune.tsv")
RRT = data("romanian/ro_rrt-ud-train.conllu.gz romanian/ro_rrt-ud-dev.conllu.gz")
TREEBANKS = [*RRT, *data("romanian/ro_simonero-ud-*.conllu.gz")]
WIKTIONARY = data("romanian/wiktionary-ro-en.jsonl.xz romanian/wiktionary-en-ro.txt.xz")

# What turns text into lattices. The rules count too, since they decide what a word's candidates are.
PHRASES = learned("english-phrases.tsv")
ENGLISH_RULES = [*learned("english-function-words.tsv"), *code("languages/base languages/tokens languages/english")]
ENGLISH = [*ENGLISH_RULES, *PHRASES]
OUR_TABLES = "corrections function-words idioms irregular-forms supplement variants"
ROMANIAN_RULES = [
    *(f"lexicons/romanian-{name}.tsv" for name in OUR_TABLES.split()),
    *code("languages/base languages/tokens languages/romanian* lexicon/dictionary lexicon/compilers/romanian"),
    *code("lexicon/compilers/corrections lexicon/compilers/paradigms lexicon/compilers/usage"),
]
DICTIONARY = [
    f"lexicons/romanian-{name}.tsv.xz" for name in "dictionary senses readings frequencies uses phrases".split()
]
# Lattices ask the tagger only about words typed as one (nush). The steps that it is made from take it as it stands.
ROMANIAN_TAGGER = learned("romanian-tagger.npz")
ROMANIAN = [*ROMANIAN_RULES, *DICTIONARY, *ROMANIAN_TAGGER]

# Models
SENSES = learned("encoder-senses.npy")
ENGLISH_PIECES = [*learned("english-vocabulary.tsv.xz"), *code("models/pieces")]
ROMANIAN_PIECES = [*learned("romanian-vocabulary.tsv.xz"), *code("models/pieces")]
ENGLISH_TAGGER, ENGLISH_ENCODER = learned("english-tagger.npz"), learned("english-encoder.onnx")
COLLOCATIONS = learned("english-collocations.npz")
GLOSS_VECTORS = learned("encoder-glosses.npy encoder-glosses.tsv.xz")
ROMANIAN_ENCODER = [*learned("romanian-encoder.onnx romanian-grammar.npz"), *GLOSS_VECTORS]
WRITER = under("lexicons/writer-", "encoder.onnx decoder.onnx pieces.npy vocabulary.tsv.xz marks.tsv")
# Two steps each rewrite their own half of this file. Each also leaves its half in work/, for other steps to depend on.
WEIGHTS = learned("context-weights.json")
DISAMBIGUATOR = [*ENGLISH, *ENGLISH_PIECES, *ENGLISH_ENCODER, *SENSES, *code("methods/context")]
GENDERS = learned("romanian-genders.tsv.xz")
TRANSLATOR = [
    *ROMANIAN,
    *ROMANIAN_PIECES,
    *ROMANIAN_ENCODER,
    *GENDERS,
    *SENSES,
    *COLLOCATIONS,
    *code("methods/context"),
]

STEPS = [
    Step(
        "english-vocabulary",
        "the English encoder's word pieces",
        "english.vocabulary",
        makes=learned("english-vocabulary.tsv.xz"),
        on_request=True,
    ),
    Step(
        "romanian-vocabulary",
        "the Romanian encoder's word pieces",
        "romanian.vocabulary",
        makes=learned("romanian-vocabulary.tsv.xz"),
        reads=PARALLEL,
        packages=["wordfreq"],
        on_request=True,
    ),
    Step(
        "definitions",
        "embeddings of WordNet's definitions",
        "senses.definitions",
        makes=work("definitions.npy"),
        on_request=True,
    ),
    Step(
        "sense-table",
        "a vector for each synset, and a teacher for the English encoder",
        "senses.table",
        makes=SENSES,
        reads=[*work("definitions.npy romanian-course.pickle"), *ROMANIAN_PIECES],
        on_request=True,
        after=["english-vocabulary", "romanian-vocabulary", "definitions"],
    ),
    Step(
        "english-phrases",
        "how often each multiword entry is meant as one",
        "english.phrases",
        makes=PHRASES,
        reads=[*SEMCOR, *ENGLISH_RULES],
    ),
    Step(
        "english-tagger",
        "the English tagger of the published methods",
        "taggers.english",
        makes=ENGLISH_TAGGER,
        reads=[*SEMCOR, *ENGLISH, *code("models/tagger")],
    ),
    Step(
        "collocations",
        "which English words keep each other's company",
        "english.collocations",
        makes=COLLOCATIONS,
        reads=[*SEMCOR, *PARALLEL, *ENGLISH, *ENGLISH_TAGGER],
    ),
    Step(
        "english-lessons",
        "the English encoder's training text",
        "english.lessons",
        makes=work("english-course.pickle"),
        reads=[*SENSE_TAGGED, *ENGLISH, *ENGLISH_PIECES],
        packages=["wordfreq"],
    ),
    Step(
        "english-notes",
        "the teacher's vectors for that text",
        "english.notes",
        makes=work("english-notes.npy"),
        reads=[*work("english-course.pickle"), *SENSES, *ROMANIAN_PIECES],
        consults=[*ROMANIAN_ENCODER, *work("teacher-*")],
    ),
    Step(
        "english-encoder",
        "the English encoder",
        "english.encoder",
        makes=ENGLISH_ENCODER,
        reads=[*work("english-course.pickle english-notes.npy"), *SENSES, *ENGLISH_PIECES],
        consults=GLOSS_VECTORS,  # opened with the sense table, and never used
    ),
    Step(
        "english-weights",
        "the English half of context-weights.json",
        "english.weights",
        makes=work("english-weights.json"),
        reads=[*data("senses/semeval2007.data.xml senses/semeval2007.gold.key.txt"), *DISAMBIGUATOR],
        consults=[*WEIGHTS, *GLOSS_VECTORS],
    ),
    Step(
        "genders",
        "each Romanian noun's gender",
        "romanian.genders",
        makes=GENDERS,
        reads=[*WIKTIONARY, *RRT],
    ),
    *(
        Step(
            f"{source}-pairs",
            f"senses for the English side of the {source} text",
            f"romanian.parallel {source}",
            makes=work(f"{source}-pairs.pickle"),
            reads=[*texts, *ENGLISH],
            consults=[*DISAMBIGUATOR, *WEIGHTS, *GLOSS_VECTORS],
        )
        for source, texts in (("translated", PARALLEL), ("glossed", GLOSSED))
    ),
    Step(
        "translations",
        "each Romanian word's translations, from dictionaries and aligned text",
        "romanian.dictionary",
        makes=work("dictionary.pickle"),
        reads=[*work("translated-pairs.pickle"), *WIKTIONARY, *TREEBANKS, *ROMANIAN_RULES, *ENGLISH, *ENGLISH_TAGGER],
        packages=["rowordnet", "simplemma", "wordfreq"],
        consults=ROMANIAN_TAGGER,
    ),
    Step(
        "usage",
        "what glossed text calls each word and phrase",
        "romanian.usage",
        makes=work("usage.pickle"),
        reads=[*work("dictionary.pickle"), *GLOSSED, *ROMANIAN_RULES, *ENGLISH],
        packages=["simplemma"],
        consults=ROMANIAN_TAGGER,
    ),
    Step(
        "dictionary",
        "the Romanian tables, with each gloss's senses; compiles them for this checkout",
        "romanian.senses",
        makes=DICTIONARY,
        reads=[*work("dictionary.pickle usage.pickle glossed-pairs.pickle"), *WIKTIONARY, *ROMANIAN_RULES],
        packages=["rowordnet", "simplemma"],
    ),
    Step(
        "romanian-tagger",
        "the Romanian tagger of the published methods",
        "taggers.romanian",
        makes=ROMANIAN_TAGGER,
        reads=[*TREEBANKS, *ROMANIAN_RULES, *DICTIONARY, *code("models/tagger")],
        consults=ROMANIAN_TAGGER,
    ),
    Step(
        "romanian-lessons",
        "the Romanian encoder's training text",
        "romanian.lessons",
        makes=work("romanian-course.pickle"),
        reads=[
            *work("dictionary.pickle usage.pickle translated-pairs.pickle"),
            *(*GLOSSED, *GLOSSED_FOR_TUNING, *TREEBANKS, "training/romanian/sentences.txt", *SENSE_TAGGED),
            *(*ROMANIAN, *ENGLISH, *ROMANIAN_PIECES, *code("models/grammar")),
        ],
        packages=["wordfreq"],
    ),
    Step(
        "romanian-encoder",
        "the Romanian encoder, its gloss vectors and its grammar; start=COMMIT carries on from that commit's",
        "romanian.encoder",
        makes=ROMANIAN_ENCODER,
        reads=[*work("romanian-course.pickle"), *SENSES, *ROMANIAN_PIECES],
        option="start",
    ),
    Step(
        "romanian-weights",
        "the Romanian half of context-weights.json",
        "romanian.weights",
        makes=work("romanian-weights.json"),
        reads=[*GLOSSED_FOR_TUNING, *data("translation/dev/*.tsv translation/mucow.tsv"), *TRANSLATOR],
        consults=WEIGHTS,
    ),
    Step(
        "writer-lessons",
        "the translator's glosses, each sentence beside its English",
        "writer.lessons",
        makes=work("writer-lessons.xz"),
        reads=[*GLOSSED, *PARALLEL, *TRANSLATOR, *work("romanian-weights.json"), *code("translation/*")],
        packages=["simplemma"],
        consults=WEIGHTS,
    ),
    Step(
        "writer",
        "the model that writes the English line",
        "writer.train",
        makes=WRITER,
        reads=[*work("writer-lessons.xz"), *code("models/writer translation/small_words")],
    ),
    Step(
        "verdict-weights",
        "the entailment checker's coefficients",
        "verdicts.calibration",
        makes=learned("entailment-weights.json"),
        reads=[
            *data("natural/fit/*.jsonl claims/fit/*.jsonl entailment/fit/rte*.jsonl entailment/fit/med*.jsonl"),
            *(*DISAMBIGUATOR, *ENGLISH_TAGGER, *work("english-weights.json"), *code("entailment/* models/pair_model")),
        ],
        consults=[*WEIGHTS, *GLOSS_VECTORS],
    ),
    Step(
        "reference-logits",
        "what transformers says of a few pairs, to test our graph of the pair model against",
        "verdicts.reference_logits",
        makes=["tests/pair-model-logits.json"],
        reads=code("models/pair_model"),
        on_request=True,
    ),
]
