"""The folder tree, and the photos under a folder.

Only a folder that holds files has a row. One above it is named by a row and a number of levels: "57-2" is the
grandparent of folder 57. So no server path is ever in a URL or a smart collection.
"""

from collections import Counter
from dataclasses import dataclass, field

from analysis.arrays import Mask
from library.catalog.models import Folder
from library.search.columns import Columns, natural

FOLDER_KEY = r"[0-9]{1,9}(-[0-9]{1,3})?"


@dataclass
class FolderNode:
    key: str
    name: str
    path: str
    count: int
    children: list["FolderNode"] = field(default_factory=list)


def _lineage(path: str) -> list[str]:
    """The folder and those above it, up to the root, which is ""."""
    lineage = [path.rstrip("/")]
    while lineage[-1]:
        lineage.append(lineage[-1].rpartition("/")[0])
    return lineage


def folder_mask(columns: Columns, key: str) -> Mask:
    folder_id, _, levels = key.partition("-")
    paths = {str(id_): path for id_, path in Folder.objects.values_list("id", "path")}
    lineage = _lineage(paths[folder_id]) if folder_id in paths else []
    top = tuple(f"{path}/" for path in lineage[int(levels or 0) :][:1])
    inside = {id_ for id_, path in paths.items() if f"{path}/".startswith(top)}
    return columns.vocabularies["folders"].accepted(columns["folders"], lambda ids: not inside.isdisjoint(ids.split()))


def folder_tree(columns: Columns) -> list[FolderNode]:
    """The folders that hold photos. Those at the top that only lead to one other folder are left out."""
    lineages = {str(id_): _lineage(path) for id_, path in Folder.objects.order_by("id").values_list("id", "path")}
    counts: Counter[str] = Counter()
    for ids, count in columns.vocabularies["folders"].count(columns["folders"][columns.present()]).items():
        for path in {path for id_ in ids.split() for path in lineages.get(id_, ())}:
            counts[path] += count
    keys = {lineage[0]: id_ for id_, lineage in lineages.items()}
    for id_, lineage in lineages.items():
        for levels, path in enumerate(lineage):
            if path not in keys:
                keys[path] = f"{id_}-{levels}"
    nodes = {path: FolderNode(keys[path], path.rpartition("/")[2] or "/", path or "/", counts[path]) for path in counts}
    for path in sorted(filter(None, nodes), key=lambda path: natural(nodes[path].name)):
        nodes[path.rpartition("/")[0]].children.append(nodes[path])
    tops = (nodes[""].children if "-" in keys[""] else [nodes[""]]) if nodes else []
    return [_first_of_interest(top) for top in tops]


def _first_of_interest(node: FolderNode) -> FolderNode:
    while len(node.children) == 1 and node.children[0].count == node.count:
        node = node.children[0]
    return node
