"""TMX 1.4b: the sentence pairs as a translation memory."""

from isogloss.dictionary.export.articles import identifier
from isogloss.dictionary.export.material import Material
from isogloss.formats import Source, open_output
from isogloss.formats.xml_output import DECLARATION, escaped, leaf, node
from isogloss.languages.bcp47 import dialect_tag
from isogloss.runtime.errors import IsoglossError
from isogloss.runtime.version import __version__
from isogloss.store import sentences


def write(material: Material, target: Source | None) -> int:
    pairs = sentences.pairs_with_origin(material.database, material.dialect)
    if not pairs:
        raise IsoglossError(
            f'"{material.dialect}" has no sentence pairs, which are what TMX holds.',
            'Add some with "isogloss add pairs". For the dictionary, choose another format.',
        )
    tags = material.language, dialect_tag(material.language, material.dialect)
    header = {
        "creationtool": "isogloss",
        "creationtoolversion": __version__,
        "segtype": "sentence",
        "o-tmf": "isogloss",
        "adminlang": "en",
        "srclang": material.language,
        "datatype": "plaintext",
    }
    with open_output(target, inputs=material.inputs) as file:
        # Release 1.4b calls itself 1.4 in files.
        file.write(f'{DECLARATION}<tmx version="1.4">\n{node("header", header)}\n<body>\n')
        for pair, origin, tuning in pairs:
            unit = node(
                "tu",
                {"tuid": identifier("p", *pair)},
                leaf("prop", origin if material.names else "", {"type": "x-source"}),
                leaf("prop", "tuning" if tuning else "", {"type": "x-use"}),
                *(
                    node("tuv", {"xml:lang": tag}, node("seg", None, escaped(text)))
                    for tag, text in zip(tags, pair, strict=True)
                ),
            )
            file.write(unit + "\n")
        file.write("</body>\n</tmx>\n")
    return len(pairs)
