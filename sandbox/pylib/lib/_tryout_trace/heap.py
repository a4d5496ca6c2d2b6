"""Follows the objects that the program's variables reach, and writes how they change."""

from itertools import compress, count
from json.encoder import encode_basestring_ascii as quote
from operator import is_, is_not, ne
from types import FunctionType
from typing import Any

from .values import MAX_SLOTS, Form, is_import, module_of, name_of

MAX_OBJECTS = 200
# The types whose values nothing can see die.
INERT = frozenset(map(id, (int, float, str, bool, type(None))))


class Node:
    """What the trace last said of one object, or of one set of variables."""

    __slots__ = ("cells", "children", "header", "inert", "items", "kind", "marker", "more", "number", "seen", "slots")

    def __init__(self, number: int) -> None:
        self.number = number
        self.seen = 0
        self.marker: object = None  # tells this object from a later one at its address
        self.kind = ""
        self.header = ""  # if not empty, the object has yet to be written whole
        self.items: list[Any] | None = None  # its keys and values, to see at a glance that nothing changed
        self.inert = False  # items is known to hold nothing but values of the INERT types
        self.cells: list[str] = []  # the JSON of each value, empty for a hidden one
        self.slots: list[str] = []
        self.more = 0
        self.children: dict[int, tuple[Node, object]] = {}  # by place in items

    def become(self, marker: object, kind: str, name: str) -> None:
        self.marker, self.kind, self.items = marker, kind, None
        self.header = f'"id":{self.number},"kind":"{kind}","name":{quote(name)}'


class Heap:
    def __init__(self) -> None:
        self.modules: set[object] = set()  # the names of the program's own
        # Holding an object until the next step would be seen by a finalizer or a weak reference.
        self.may_hold = True
        self.forms: dict[int, Form] = {}
        self.nodes: dict[int, Node] = {}
        self.numbers = count(1)
        self.step = 1
        self.scopes = 0
        self.reached: list[tuple[Node, object]] = []
        self.objects: list[str] = []
        self.edits: list[str] = []

    def is_own(self, value: object) -> bool:
        module = module_of(value)
        return type(module) is str and module in self.modules

    def form(self, value: object) -> Form:
        cls = type(value)
        form = self.forms.get(id(cls))
        if form is None:
            form = self.forms[id(cls)] = Form(cls, self.is_own)
            self.may_hold = self.may_hold and not form.finalizes
        return form

    def node(self, address: int) -> Node:
        node = self.nodes.get(address)
        if node is None:
            node = self.nodes[address] = Node(next(self.numbers))
        return node

    def scope(self, owner: object, marker: object, kind: str, name: str) -> Node:
        """Include a set of variables in this step. The caller then updates or keeps it."""
        node = self.node(-id(owner))
        node.seen = self.step
        self.scopes += 1
        if node.marker is not marker:
            node.become(marker, kind, name)
        return node

    def keep(self, node: Node) -> bool:
        """Go on to what a node refers to, if all that was said of it can stand."""
        if node.items is None or len(self.reached) + len(node.children) > MAX_OBJECTS:
            return False
        for child in node.children.values():
            if child[0].seen != self.step:
                child[0].seen = self.step
                self.reached.append(child)
        return True

    def update(self, node: Node, items: list[Any], more: int) -> None:
        keyed = node.kind != "sequence" and node.kind != "set"
        size = len(items) // 2 if keyed else len(items)
        changed = None
        if node.items is not None and len(node.items) == len(items):
            changed = [*compress(count(), map(is_not, node.items, items))]
            for place in changed:
                node.children.pop(place, None)
        if changed is None or not self.keep(node):
            node.cells, node.children, changed = [""] * size, {}, [*range(size)]
        elif not changed and more == node.more:
            return
        node.items, node.inert = items, False
        for place in changed:
            place %= size
            node.cells[place] = self.cell(node, items, place, place + size if keyed else place)
        slots = [*filter(None, node.cells)]
        self.write(node, slots[:MAX_SLOTS], more + max(0, len(slots) - MAX_SLOTS))

    def cell(self, node: Node, items: list[Any], key_place: int, place: int) -> str:
        key, value = items[key_place], items[place]
        if key_place == place:
            return f"{{{self.value(node, place, value, 'text', 'ref')}}}"
        if node.kind == "mapping":
            label = self.value(node, key_place, key, "key", "key_ref")
        elif type(key) is not str or self.hides(node.kind, key, value):
            return ""
        else:
            label = f'"key":{quote(key[:100])}'
        return f"{{{label},{self.value(node, place, value, 'text', 'ref')}}}"

    def hides(self, kind: str, name: str, value: object) -> bool:
        if name.startswith(("__", ".")) and (name.endswith("__") or name[0] == "."):
            return not (type(value) is FunctionType and value.__code__.co_filename[0] != "<" and self.is_own(value))
        return kind == "globals" and id(type(value)) not in INERT and is_import(name, value, self.modules)

    def value(self, parent: Node, place: int, value: object, as_text: str, as_ref: str) -> str:
        text = self.form(value).text(value)
        if text is None:
            node = self.node(id(value))
            if node.seen == self.step or len(self.reached) < MAX_OBJECTS:
                parent.children[place] = node, value
                if node.seen != self.step:
                    node.seen = self.step
                    self.reached.append((node, value))
                return f'"{as_ref}":{node.number}'
            text, parent.items = f"{name_of(type(value))} …", None
        return f'"{as_text}":{quote(text)}'

    def write(self, node: Node, slots: list[str], more: int) -> None:
        old, recounted = node.slots, more != node.more
        node.slots, node.more = slots, more
        tail = f',"more":{more}}}' if more else "}"
        if node.header:
            self.objects.append(f'{{{node.header},"slots":[{",".join(slots)}]{tail}')
            node.header = ""
            return
        start = f'{{"id":{node.number},"at":'
        differing = [*compress(count(), map(ne, old, slots))]
        if len(old) == len(slots) and len(differing) <= 4 and (differing or not recounted):
            for at in differing:
                self.edits.append(f'{start}{at},"drop":1,"put":[{slots[at]}]{tail}')
            return
        if len(old) == len(slots) > 4 and (old[1:] == slots[:-1] or old[:-1] == slots[1:]):
            # A long queue slides past the part of it that is shown.
            gone, come = (0, len(old) - 1) if old[1:] == slots[:-1] else (len(old) - 1, 0)
            self.edits += f'{start}{gone},"drop":1{tail}', f'{start}{come},"put":[{slots[come]}]{tail}'
            return
        shorter = min(len(old), len(slots))
        at = differing[0] if differing else shorter
        same_end = min(next(compress(count(), map(ne, reversed(old), reversed(slots))), shorter), shorter - at)
        put = ",".join(slots[at : len(slots) - same_end])
        self.edits.append(f'{start}{at},"drop":{len(old) - same_end - at},"put":[{put}]{tail}')

    def changes(self) -> str:
        """End the step, and return its objects and edits as members of a JSON object."""
        for node, value in self.reached:
            form = self.forms.get(id(type(value))) or self.form(value)
            if node.marker is not form:
                node.become(form, form.kind, form.name(value))
            old, (items, more) = node.items, form.read(value)
            # Most objects do not change in most steps.
            same = old is not None and len(old) == len(items) and more == node.more and all(map(is_, old, items))
            if not same or (node.children and not self.keep(node)):
                self.update(node, items, more)
        if len(self.nodes) != self.scopes + len(self.reached):
            self.nodes = {address: node for address, node in self.nodes.items() if node.seen == self.step}
        if not self.may_hold:
            self.let_go()
        text = ""
        if self.objects:
            text, self.objects = f',"objects":[{",".join(self.objects)}]', []
        if self.edits:
            text, self.edits = f'{text},"edits":[{",".join(self.edits)}]', []
        self.step, self.scopes, self.reached = self.step + 1, 0, []
        return text

    def start_afresh(self) -> None:
        """Forget a step that was cut short. The next one then says everything."""
        self.nodes, self.scopes, self.reached, self.objects, self.edits = {}, 0, [], [], []

    def let_go(self) -> None:
        for node in self.nodes.values():
            node.inert = node.inert or INERT.issuperset(map(id, map(type, node.items or ())))
            if not node.inert:
                node.items, node.children = None, {}
