"""The words that definitions are read without: closed classes, light verbs and lexicographers' filler."""

STOPWORDS = frozenset(
    """
    a an the this that these those some any each every either neither no all both few many much more most
    other another such same own several
    i me my mine myself you your yours yourself he him his himself she her hers herself it its itself
    we us our ours ourselves they them their theirs themselves one oneself
    who whom whose which what whatever when where why how someone somebody something anything anyone
    be am is are was were been being have has had having do does did doing done
    will would shall should can could may might must
    about above across after against along among around as at before behind below between beyond by down
    during for from in into of off on onto out over per since through to toward towards under until up upon
    with within without
    and or but nor so yet if then than because while although though whether
    not only also very too just there here again once
    especially usually typically often used etc e g s t
    """.split()
)
