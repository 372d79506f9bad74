"""Takes the teacher's vector for each word that the English encoder will train on.

The teacher is the model that learned the sense table, where that was run here, and otherwise the Romanian encoder.
"""

import numpy as np

from training.common import scratch
from training.encoders.course import load_course
from training.senses.teacher import teacher_path
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.models.encoder import Encoder, Passage
from wsdapps.models.pieces import EXTRA_OUTPUTS, SENSE_OUTPUTS, RomanianVocabulary


def main() -> None:
    path = own if (own := teacher_path()).exists() else LEXICONS / "romanian-encoder.onnx"
    print(f"The teacher is {path.name}.", flush=True)
    teacher, notes = Encoder(str(path).removesuffix("-encoder.onnx"), RomanianVocabulary), []
    for lesson in load_course("english").lessons:
        passage = Passage([], [], list(map(teacher.vocabulary.pieces, lesson.forms)), [])
        outputs = np.concatenate(list(teacher.read([passage])))[[word for word, *_ in lesson.targets]]
        notes.append(np.hstack([outputs[:, :SENSE_OUTPUTS], outputs[:, -EXTRA_OUTPUTS:]], dtype=np.float16))
    np.save(scratch("english-notes.npy"), np.concatenate(notes))


if __name__ == "__main__":
    main()
