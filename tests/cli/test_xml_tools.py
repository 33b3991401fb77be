"""Sources, validation, XSLT and the export to TIGER-XML."""

import json
import shutil
import socket
import threading
from contextlib import suppress

import pytest
from lxml import etree

import corpusgui
from corpusgui.cli.main import main
from corpusgui.corpus import validating
from tests.formats.mapped_samples import SAMPLES

DOCUMENT = '<?xml version="1.0"?>\n<list>\n  <item n="1"/>\n  <item/>\n</list>\n'
XS, RNG = 'xmlns:xs="http://www.w3.org/2001/XMLSchema"', 'xmlns="http://relaxng.org/ns/structure/1.0"'
SCHEMAS = {
    "a.xsd": f"""<xs:schema {XS}><xs:include schemaLocation="item.xsd"/><xs:element name="list"><xs:complexType>
        <xs:sequence><xs:element ref="item" maxOccurs="9"/></xs:sequence></xs:complexType></xs:element></xs:schema>""",
    "item.xsd": f"""<xs:schema {XS}><xs:element name="item"><xs:complexType>
        <xs:attribute name="n" use="required"/></xs:complexType></xs:element></xs:schema>""",
    "a.rng": f"""<element name="list" {RNG}><oneOrMore><element name="item"><attribute name="n"/></element>
        </oneOrMore></element>""",
    "a.dtd": '<!ELEMENT list (item+)><!ENTITY % item SYSTEM "item.ent">%item;',
    "item.ent": "<!ELEMENT item EMPTY><!ATTLIST item n CDATA #REQUIRED>",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        **SCHEMAS,
        "list.xml": DOCUMENT,
        "latin.xml": SAMPLES["perseus"],
        "secret.xml": "<a>hidden</a>",
    }.items():
        (tmp_path / name).write_text(text)
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture
def address():
    """That of a server of the test's own, which nothing may call."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield f"http://127.0.0.1:{server.getsockname()[1]}/a"
        with pytest.raises(BlockingIOError):
            server.accept()


def stylesheet(folder, body, top="", method="text"):
    spaces = 'xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:e="http://exslt.org/common"'
    (folder / "a.xsl").write_text(
        f'<xsl:stylesheet version="1.0" {spaces} extension-element-prefixes="e">{top}<xsl:output method="{method}"/>'
        f'<xsl:template match="/">{body}</xsl:template></xsl:stylesheet>'
    )
    return "a.xsl"


def test_source(run):
    status, out, err = run("source", "latin.xml", "2")
    assert (status, err) == (0, "latin.xml:11\n") and out.strip() in SAMPLES["perseus"] and "valde" in out
    assert run("source", "latin.xml", "@2")[1] == out
    assert run("source", "latin.xml", "3")[0] == 2


@pytest.mark.parametrize("schema", ["a.xsd", "a.rng", "a.dtd"])
def test_errors_by_line(run, tmp_path, schema):
    status, out, _ = run("validate", "list.xml", schema, "--format", "json")
    assert status == 1 and {(row["file"], row["line"]) for row in json.loads(out)} == {("list.xml", 4)}
    (tmp_path / "list.xml").write_text("\ufeff" + DOCUMENT.replace("<item/>", "").replace("\n", "\r\n"), "utf-8")
    assert run("validate", "list.xml", schema)[:2] == (0, "")


@pytest.mark.parametrize("schema", [None, "a.xsd"])
def test_no_two_threads_compile_a_schema_at_once(run, sample, monkeypatch, schema):
    compiled, meeting, met = etree.XMLSchema, threading.Barrier(2), []

    def compiled_in_company(tree):
        with suppress(threading.BrokenBarrierError):
            met.append(meeting.wait(0.3))
        return compiled(tree)

    monkeypatch.setattr(validating, "_GROUP_BYTES", 1)
    monkeypatch.setattr(etree, "XMLSchema", compiled_in_company)
    assert (corpusgui.validate(sample, schema).files, meeting.broken, met) == (2, True, [])


def test_without_a_schema(run, tmp_path, sample):
    assert corpusgui.validate(sample) == (2, [], 0)
    (tmp_path / "cut.xml").write_text(DOCUMENT[:-5])
    (tmp_path / "list.xml").write_text(
        DOCUMENT.replace("<list>", "<!DOCTYPE list [<!ELEMENT list (item+)>" + SCHEMAS["item.ent"] + "]><list>")
    )
    assert [fault[:2] for fault in corpusgui.validate(tmp_path).faults] == [("cut.xml", 5), ("list.xml", 4)]


@pytest.mark.parametrize(
    "schema",
    [
        f'<xs:schema {XS}><xs:include schemaLocation="URL"/></xs:schema>',
        f'<grammar {RNG}><include href="URL"/></grammar>',
        '<!ELEMENT list ANY><!ENTITY % far SYSTEM "URL">%far;',
        "no schema at all",
        "<html/>",
    ],
)
def test_schemas_that_cannot_be_used(run, tmp_path, address, schema):
    (tmp_path / "odd").write_text(schema.replace("URL", address))
    status, _, err = run("validate", "list.xml", "odd")
    assert status == 2 and "odd" in err


def test_xslt_on_the_files_and_on_native_xml(run, tmp_path):
    body = '<xsl:for-each select="//@form | //@word"><xsl:value-of select="concat(., $gap)"/></xsl:for-each>'
    name = stylesheet(tmp_path, body + '<xsl:value-of select="name(*)"/>', '<xsl:param name="gap"/>')
    assert run("transform", "latin.xml", name, "out.txt", "--param", "gap='")[0] == 0
    assert (tmp_path / "out.txt").read_text() == "Feles'murem'capit'.'Mus'valde'parvus'[0]'treebank"
    assert run("transform", "latin.xml", name, "out.txt", "--native")[0] == 0
    assert (tmp_path / "out.txt").read_text().endswith("corpusgui")
    assert run("transform", "latin.xml", name, "latin.xml")[0] == 2
    assert (tmp_path / "latin.xml").read_text() == SAMPLES["perseus"]


def test_xslt_on_several_files(run, tmp_path, sample):
    shutil.copytree(sample, tmp_path / "sample")
    name = stylesheet(tmp_path, '<n><xsl:value-of select="count(//sentence)"/></n>', method="xml")
    assert "Name a folder" in run("transform", "sample", name, "out.xml")[2]
    assert run("transform", "sample", name, "out")[0] == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["english.xml", "japanese.xml"]


@pytest.mark.parametrize(
    ("body", "top"),
    [
        ("<xsl:value-of select=\"document('FOLDER/secret.xml')\"/>", ""),
        ("<xsl:value-of select=\"document('URL')\"/>", ""),
        ('<e:document href="FOLDER/made.txt" method="text">x</e:document>', ""),
        ("", '<xsl:include href="FOLDER/secret.xml"/>'),
    ],
)
def test_xslt_reaches_no_file_and_no_network(run, tmp_path, address, body, top):
    body, top = (own.replace("FOLDER", tmp_path.as_uri()).replace("URL", address) for own in (body, top))
    status, _, err = run("transform", "latin.xml", stylesheet(tmp_path, body, top), "out.txt")
    assert status == 2 and "a stylesheet can read" in err
    assert not (tmp_path / "out.txt").exists() and not (tmp_path / "made.txt").exists()


def test_tiger_export_reopens_and_names_what_it_drops(tmp_path):
    def exported(name):
        (tmp_path / f"{name}.xml").write_text(SAMPLES[name], "utf-8")
        with corpusgui.open(tmp_path / f"{name}.xml") as old:
            dropped = old.export(tmp_path / f"{name}.tiger.xml")
            with corpusgui.open(tmp_path / f"{name}.tiger.xml") as new:
                return dropped, [(old.sentence(n), new.sentence(n)) for n in range(len(old))]

    assert all(old == new for old, new in exported("tiger")[1])
    dropped, pairs = exported("folia")
    text = (tmp_path / "folia.tiger.xml").read_text("utf-8")
    assert '<feature name="join" domain="T"/>' in text and text.count(" join=") == text.count("<t ")
    assert {"chunks", "spans", "the attribute head"} <= set(dropped)
    assert all((a.words, a.column("pos"), a.phrases) == (b.words, b.column("pos"), b.phrases) for a, b in pairs)
