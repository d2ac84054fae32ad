"""Elasticsearch and OpenSearch read Solr's rules, but are set up in another way."""

from isogloss.dictionary.export import solr
from isogloss.dictionary.export.material import Material
from isogloss.formats import Source

_USAGE = "Give this file to a synonym_graph filter, after lowercase, in a search_analyzer."


def write(material: Material, target: Source | None) -> int:
    return solr.write(material, target, _USAGE)
