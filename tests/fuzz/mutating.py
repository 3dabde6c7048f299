"""Changes JSON data in ways that its schema allows, so that most mutants get as far as the checks for sense."""

import copy
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from msgspec import inspect

ODD_WORDS = ("A1", "ZZ999", "Z1", "A99", "A1/B1", "B1/A1", "A1/A1", "stranger", "x" * 40, "<&\"'> é", "0", "")

type_of = cache(inspect.type_info)


class Slot(NamedTuple):
    """A place in a document that holds a value, or could."""

    holder: dict | list
    key: str | int
    path: str
    """Without list indexes, so that the same field of every record shares it."""
    info: inspect.Type
    required: bool = True


def _bare(info):
    return info.type if isinstance(info, inspect.Metadata) else info


def _members(info):
    info = _bare(info)
    members = info.types if isinstance(info, inspect.UnionType) else [info]
    return [_bare(member) for member in members if not isinstance(member, inspect.NoneType)]


def slots(value, info, path=""):
    for member in _members(info):
        if isinstance(member, inspect.ListType) and isinstance(value, list):
            for index, item in enumerate(value):
                yield Slot(value, index, f"{path}/*", member.item_type)
                yield from slots(item, member.item_type, f"{path}/*")
        elif isinstance(member, inspect.StructType) and _is_a(member, value):
            for field in member.fields:
                name = field.encode_name
                yield Slot(value, name, f"{path}/{name}", field.type, field.required)
                yield from slots(value.get(name), field.type, f"{path}/{name}")


def _is_a(record, value):
    return isinstance(value, dict) and value.get(record.tag_field) == record.tag


class Mutator:
    """Borrows values from the documents that it has studied, since a made-up name is refused at once."""

    def __init__(self, rng):
        self.rng = rng
        self._seen = defaultdict(list)
        self._words = dict.fromkeys(ODD_WORDS)
        self._fitting = {}

    def study(self, data, model):
        for slot in slots(data, type_of(model)):
            value = _value_in(slot)
            if value is not None and value not in (seen := self._seen[slot.path]) and len(seen) < 200:
                seen.append(copy.deepcopy(value))
            if isinstance(value, str) and value not in self._words:
                self._words[value] = None
                self._fitting.clear()

    def mutant(self, data, model, spare=()):
        """A copy with one to several changes, none of them in the top-level fields named in `spare`."""
        changed = data | {name: copy.deepcopy(value) for name, value in data.items() if name not in spare}
        for _ in range(self.rng.choice((1, 1, 1, 2, 2, 3, 6))):
            by_path = defaultdict(list)
            for slot in slots({name: changed[name] for name in changed if name not in spare}, type_of(model)):
                if slot.path.split("/")[1] not in spare:
                    by_path[slot.path].append(slot._replace(holder=changed) if slot.path.count("/") == 1 else slot)
            if by_path:
                # The field comes first, so that a long list does not crowd out the rest.
                self._change(self.rng.choice(list(by_path.values())))
        return changed

    def invent(self, model):
        return self._made_up(type_of(model), "")

    def _change(self, alike):
        rng = self.rng
        slot, way = rng.choice(alike), rng.random()
        value = _value_in(slot)
        if way < 0.1 and value is not None and not slot.required:
            del slot.holder[slot.key]
        elif way < 0.2 and value is not None and (other := _value_in(twin := rng.choice(alike))) is not None:
            slot.holder[slot.key], twin.holder[twin.key] = other, value
        elif way < 0.27:
            same = self._made_up(slot.info, slot.path)
            for each in alike:
                each.holder[each.key] = copy.deepcopy(same)
        elif way < 0.8 and isinstance(value, list):
            self._change_list(value, slot)
        elif way < 0.5 and type(value) is int:
            slot.holder[slot.key] = value + rng.choice((-1, 1))
        elif way < 0.9 and isinstance(value, str) and _is_row(slot):
            slot.holder[slot.key] = self._redrawn(value, "".join(map(_value_in, alike)))
        else:
            slot.holder[slot.key] = self._made_up(slot.info, slot.path)

    def _change_list(self, items, slot):
        rng, info = self.rng, _members(slot.info)[0]
        way = rng.choice(("add", "add", "fill", "drop", "double", "shuffle", "cut") if items else ("add", "fill"))
        if way == "add":
            items.insert(rng.randint(0, len(items)), self._made_up(info.item_type, f"{slot.path}/*"))
        elif way == "fill":
            room = min(info.max_length or 30, 30) - len(items)
            items += [self._made_up(info.item_type, f"{slot.path}/*") for _ in range(room)]
        elif way == "drop":
            del items[rng.randrange(len(items))]
        elif way == "double":
            items.insert(rng.randint(0, len(items)), copy.deepcopy(rng.choice(items)))
        elif way == "shuffle":
            rng.shuffle(items)
        else:
            del items[rng.randrange(len(items)) :]

    def _redrawn(self, row, symbols):
        places = [index for index, symbol in enumerate(row) if symbol != " "] or [0]
        symbol, cells = self.rng.choice(sorted(set(symbols + "-") - {" "})), list(row or " ")
        for index in self.rng.sample(places, min(len(places), self.rng.choice((1, 1, 2, 5, 99)))):
            cells[index] = symbol
        return "".join(cells)

    def _made_up(self, info, path):
        rng = self.rng
        if self._seen[path] and rng.random() < 0.55:
            return copy.deepcopy(rng.choice(self._seen[path]))
        match rng.choice(_members(info)):
            case inspect.BoolType():
                return rng.random() < 0.5
            case inspect.IntType(ge=least, le=most):
                small = rng.randint(least, min(most, least + 9))
                return rng.choice((least, most, min(least + 1, most), most - 1, small))
            case inspect.LiteralType(values=values):
                return rng.choice(values)
            case inspect.EnumType(cls=members):
                return rng.choice(list(members)).value
            case inspect.StrType() as text:
                return rng.choice(self._words_for(text))
            case inspect.ListType(item_type=item, min_length=least):
                return [self._made_up(item, f"{path}/*") for _ in range(max(least or 0, rng.choice((0, 1, 1, 2, 3))))]
            case inspect.StructType(fields=fields, tag_field=tag_field, tag=tag):
                chosen = (field for field in fields if field.required or rng.random() < 0.4)
                record = {each.encode_name: self._made_up(each.type, f"{path}/{each.encode_name}") for each in chosen}
                return record | ({tag_field: tag} if tag_field else {})
        return {}

    def _words_for(self, text):
        limits = pattern, least, most = text.pattern or "", text.min_length or 0, text.max_length or 10_000
        if limits not in self._fitting:
            fitting = [word for word in self._words if least <= len(word) <= most and re.search(pattern, word)]
            self._fitting[limits] = fitting or ["a"]
        return self._fitting[limits]


def _value_in(slot):
    return slot.holder[slot.key] if isinstance(slot.holder, list) else slot.holder.get(slot.key)


def _is_row(slot):
    return slot.path.endswith("/rows/*")
