from string import Formatter

import pytest

import catalogue


@pytest.fixture(scope="module", params=catalogue.TRANSLATED)
def lang(request):
    return request.param


@pytest.fixture(scope="module")
def catalogs(lang):
    return catalogue.updated(lang)


def slots(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def test_every_entry_and_plural_form_is_translated(catalogs):
    assert [each for catalog in catalogs.values() for each in catalogue.untranslated(catalog)] == []


def test_translations_keep_their_placeholders(catalogs):
    for message in (each for catalog in catalogs.values() for each in catalog if each.id):
        pairs = [(message.id, message.string)]
        if message.pluralizable:
            pairs = zip(message.id, message.string, strict=True)
        for source, translation in pairs:
            assert slots(translation) == slots(source), source


def test_the_compiled_catalogue_is_up_to_date(lang, catalogs):
    stale = catalogue.mo_path(lang).read_bytes() != catalogue.compiled(lang, catalogs)
    assert not stale, "run `python tools/catalogue.py`"
