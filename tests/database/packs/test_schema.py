import json
import re

from tui_battle.database.packs.schema import pack_schema

SCHEMA = pack_schema()
DEFINITIONS = SCHEMA["definitions"]


def test_every_reference_leads_to_a_definition():
    assert set(re.findall(r'#/definitions/([^"]+)', json.dumps(SCHEMA))) == set(DEFINITIONS)


def test_art_tables_stand_at_the_top_beside_the_others():
    assert {"system", "skills", "sprites", "tale"} <= set(SCHEMA["properties"])
    assert "art" not in SCHEMA["properties"]


def test_shorthands_are_allowed():
    assert DEFINITIONS["records.Damage"]["anyOf"][0]["anyOf"][0] == {"type": "string"}
    assert DEFINITIONS["records.Drop"]["anyOf"][0]["type"] == "string"


def test_fields_have_their_ranges_and_defaults_and_those_filled_in_are_left_out():
    fields = DEFINITIONS["records.Skill"]["properties"]

    assert fields["success"].items() >= {"type": "number", "minimum": 0, "maximum": 1, "default": 1}.items()
    assert "id" not in fields


def test_a_field_is_described_by_its_own_docstring_or_else_by_the_one_it_inherits():
    fields = DEFINITIONS["records.Item"]["properties"]

    assert fields["consumable"]["description"] == "Using it takes one from the bag."
    assert fields["repeats"]["description"] == "Hits on each target."


def test_an_effect_needs_its_tag_but_one_file_of_a_tale_needs_no_title():
    assert DEFINITIONS["effects.AddState"]["required"] == ["do", "state"]
    assert "required" not in DEFINITIONS["tale.Tale"]
