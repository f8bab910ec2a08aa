"""Updating, adding and deleting rows as steps that can be undone. Undoing spares what others have done since."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.apps import apps
from django.db import connection, models, transaction

from library.catalog.models import Counter, Photo
from library.catalog.models.photos import REVISION
from library.catalog.undo import perform, record


def touch(photo_ids: Collection[int]) -> None:
    """Give photos a new revision, after a change to other rows that belong to them."""
    if ids := list(photo_ids):
        perform((_revise, ids), (_revise, ids))


def update(rows: models.QuerySet[Any], **values: Any) -> None:
    """Give all these rows the same values."""
    ids = list(rows.values_list("pk", flat=True))
    for name, value in values.items():
        update_each(rows.model, name, dict.fromkeys(ids, value))


def update_each(model: type[models.Model], name: str, values: Mapping[int, Any]) -> None:
    """Set one field, to a value for each id."""
    old = {id_: value for id_, value in _read(model, name, values).items() if value != values[id_]}
    if old:
        ids, before, after = list(old), list(old.values()), [values[id_] for id_ in old]
        _write(model, name, dict(zip(ids, after, strict=True)))
        label = model._meta.label
        record((_swap, label, name, ids, before, after), (_swap, label, name, ids, after, before))


def insert(rows: Sequence[models.Model]) -> None:
    """Save new rows of one model."""
    if rows:
        type(rows[0])._base_manager.bulk_create(rows)
        record_insertion(rows)


def record_insertion(rows: Sequence[models.Model]) -> None:
    label, names = rows[0]._meta.label, _columns(type(rows[0]))
    values = [[getattr(row, name) for name in names] for row in rows]
    record((_restore, label, names, values), (_discard, label, [row.pk for row in rows]))


def delete(rows: models.QuerySet[Any]) -> None:
    """Delete rows, with all that hangs on them in any app."""
    model, ids = rows.model, list(rows.values_list("pk", flat=True))
    if not ids:
        return
    for relation in _relations(model):
        referring = relation.related_model._base_manager.filter(**{f"{relation.field.name}__among": ids})
        if relation.on_delete is models.SET_NULL:
            update(referring, **{relation.field.attname: None})
        else:
            delete(referring)
    names = _columns(model)
    values = list(model._base_manager.filter(pk__among=ids).values_list(*names))
    perform((_discard, model._meta.label, ids), (_restore, model._meta.label, names, values))


def _columns(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _relations(model: type[models.Model]) -> list[Any]:
    fields = model._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, models.ManyToOneRel)]


def _field(model: type[models.Model], name: str) -> Any:
    return model._meta.get_field(name)


def _read(model: type[models.Model], name: str, ids: Collection[int]) -> dict[int, Any]:
    return dict(model._base_manager.filter(pk__among=ids).values_list("pk", name))


@transaction.atomic(savepoint=False)
def _write(model: type[models.Model], name: str, values: dict[int, Any]) -> None:
    """Django's `bulk_update` takes seconds for ten thousand values."""
    first = next(iter(values.values()), None)
    also = {"revision": Counter.advance(REVISION)} if model is Photo else {}
    if all(value == first for value in values.values()):
        model._base_manager.filter(pk__among=values).update(**{name: first}, **also)
        return
    field, quoted = _field(model, name), connection.ops.quote_name
    table, key = quoted(model._meta.db_table), quoted(str(model._meta.pk.column))
    settings = ", ".join(f"{quoted(column)} = %s" for column in (field.column, *also))
    with connection.cursor() as cursor:
        rows = [(field.get_db_prep_save(value, cursor.db), *also.values(), id_) for id_, value in values.items()]
        cursor.executemany(f"UPDATE {table} SET {settings} WHERE {key} = %s", rows)


def _revise(photo_ids: list[int]) -> None:
    Photo.objects.filter(id__among=photo_ids).change()


def _swap(label: str, name: str, ids: list[int], expected: list[Any], wanted: list[Any]) -> None:
    """Only where a row still has the value that is expected."""
    model = apps.get_model(label)
    current, parsed = _read(model, name, ids), _field(model, name).to_python
    rows = zip(ids, map(parsed, expected), map(parsed, wanted), strict=True)
    _write(model, name, {id_: new for id_, old, new in rows if id_ in current and current[id_] == old})


def _restore(label: str, names: list[str], values: list[list[Any]]) -> None:
    """But not the rows of a photo that has been erased."""
    model = apps.get_model(label)
    rows = [model(**dict(zip(names, row, strict=True))) for row in values]
    if "photo_id" in names:
        remaining = _read(Photo, "id", [row.photo_id for row in rows if row.photo_id])
        rows = [row for row in rows if row.photo_id is None or row.photo_id in remaining]
    model._base_manager.bulk_create(rows, ignore_conflicts=True)


def _discard(label: str, ids: list[int]) -> None:
    """A row that something has come to refer to stays."""
    model = apps.get_model(label)
    unused = set(ids)
    for relation in _relations(model):
        referring = relation.related_model._base_manager.filter(**{f"{relation.field.name}__among": ids})
        unused.difference_update(referring.values_list(relation.field.attname, flat=True))
    model._base_manager.filter(pk__among=unused).delete()
