"""`id__among=ids`: like `in`, for any number of ids, sent as one parameter."""

import json
from typing import Any

from django.db import models
from django.db.models.fields.related import ForeignObject


@models.IntegerField.register_lookup
@ForeignObject.register_lookup
class Among(models.Lookup):
    lookup_name = "among"

    def get_prep_lookup(self) -> list[int]:
        return [int(value) for value in self.rhs]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, params = self.process_lhs(compiler, connection)
        return f"{column} IN (SELECT value FROM json_each(%s))", (*params, json.dumps(self.rhs))

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, params = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s::bigint[])", (*params, self.rhs)
