import argparse
import json

import pytest

from library.catalog.keywords import find_keyword, keyword_at, move_keyword, tag, typed_keyword
from library.catalog.models import Collection, Keyword, Tagging
from library.catalog.trash import move_to_trash
from library.cli.commands import keyword as command
from library.errors import Refusal
from tests.cast import make_photo

pytestmark = pytest.mark.django_db


def tagged():
    return sorted(Tagging.objects.values_list("keyword__path", "photo__name"))


def test_a_typed_name_finds_the_one_keyword_that_ends_so():
    rome = keyword_at("Places|Italy|Rome")
    assert typed_keyword(" rome ") == typed_keyword("places > ITALY > Rome") == rome
    assert find_keyword("ome") is None
    assert keyword_at("age > 60") == find_keyword("age > 60")
    keyword_at("Films|Rome")
    with pytest.raises(Refusal, match=r"Films\|Rome or Places"):
        typed_keyword("Rome")


def test_merging_joins_photos_children_and_smart_collections():
    a, b = make_photo(name="a"), make_photo(name="b")
    tag([a.pk, b.pk], old := keyword_at("Italia|Rome"))
    tag([a.pk], new := keyword_at("Italy|rome"))
    tag([b.pk], keyword_at("Italia|Pisa"))
    smart = Collection.objects.create(kind="smart", query=f"keyword={old.pk}&keyword={old.pk}0")
    move_keyword(old.parent, "Italy")
    assert tagged() == [("Italy|Pisa", "b"), ("Italy|rome", "a"), ("Italy|rome", "b")]
    assert Keyword.objects.count() == 3
    assert Collection.objects.get(pk=smart.pk).query == f"keyword={new.pk}&keyword={old.pk}0"


def test_a_keyword_merges_into_a_parent_of_the_same_name_without_loss():
    for path in ("A|A", "A|A|A", "A|A|B", "A|A|A|B"):
        tag([make_photo(name=path).pk], keyword_at(path))
    move_keyword(keyword_at("A|A"), "A")
    assert tagged() == [("A", "A|A"), ("A|A", "A|A|A"), ("A|A|B", "A|A|A|B"), ("A|B", "A|A|B")]


def test_letter_case_can_change_but_a_keyword_cannot_go_inside_itself():
    keyword = keyword_at("rome|forum").parent
    assert move_keyword(keyword, "Rome").children.get().path == "Rome|forum"
    with pytest.raises(Refusal, match="inside itself"):
        move_keyword(keyword, "ROME|forum|Rome")


def test_the_command_tags_all_of_its_photos_or_none(capsys):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    photo = make_photo(name="a")
    with pytest.raises(Refusal, match="nowhere"):
        command.run(parser.parse_args(["add", "sea", str(photo.pk), "~nowhere.jpg"]))
    assert tagged() == []
    command.run(parser.parse_args(["add", "Places|Rome", str(photo.pk), str(photo.pk), "--json"]))
    assert json.loads(capsys.readouterr().out)["photos"] == 1
    assert tagged() == [("Places|Rome", "a")]
    move_to_trash([photo.pk])
    command.run(parser.parse_args(["list"]))
    assert capsys.readouterr().out.split() == ["0", "Places", "0", "Places|Rome"]
