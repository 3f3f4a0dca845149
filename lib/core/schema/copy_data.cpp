#include "schema/copy_data.hpp"

#include "schema/shape.hpp"
#include "schema/writer.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

void checkAgainstDefinition(const Catalog& catalog, const ItemDef& item, const CopyData& data,
                            SourcePosition position) {
    const auto maxDurability = item.maxDurabilityOf(data);
    if (data.durability && maxDurability && *data.durability > *maxDurability) {
        failAt(position, "durability is above the maximum of {}", *maxDurability);
    }
    if (data.charges && item.maxCharges && *data.charges > *item.maxCharges) {
        failAt(position, "charges are above the maximum of {}", *item.maxCharges);
    }
    for (const std::string& id : data.enchantments) {
        if (!catalog.enchantments.contains(id)) {
            failAt(position, "unknown enchantment {}{}", cite(id), didYouMean(id, catalog.enchantments));
        }
    }
    if (std::ssize(data.sockets) > item.sockets.value_or(0)) {
        failAt(position, "{} has {} sockets, too few for {} gems", item.id, item.sockets.value_or(0),
               data.sockets.size());
    }
    for (const StackRecord& gem : data.sockets) {
        if (!gem.item || !(catalog[gem.item].gem || catalog[gem.item].retired) || gem.count != 1 ||
            !gem.entity.empty()) {
            failAt(gem.position, "a socket holds one copy of an item that has `gem`");
        }
    }
}

/// A saved copy's data, with each gem in `sockets` if the catalog knows the gem, and dormant if not.
Value withGemsSorted(Reader& reader, const Value& data) {
    Value::List gems = data["sockets"].elements();
    for (const Value& dormant : data[dormantGemsKey].elements()) {
        const double socket = std::clamp(dormant["socket"].number(), 0.0, static_cast<double>(gems.size()));
        gems.insert(gems.begin() + static_cast<std::ptrdiff_t>(socket), dormant["gem"]);
    }
    Value known;
    Value dormant;
    for (std::size_t socket = 0; socket < gems.size(); ++socket) {
        const Value& gem = gems[socket];
        const Value& name = gem.isScalar() ? gem : gem["item"];
        if (!name.isScalar() || itemNamedBy(*reader.catalog, name)) {
            known.push(gem);
            continue;
        }
        dormant.push(Value::map().add("socket", socket).add("gem", gem));
        ++reader.namesLeftOut;
        reader.warn(name.position(),
                    formatted("the gem {} is not in the catalog, and does nothing", cite(name.text())));
    }
    if (dormant.isNull() && data.find(dormantGemsKey) == nullptr) {
        return data;
    }
    Value sorted = Value(data).erase("sockets").erase(dormantGemsKey);
    return sorted.addUnlessEmpty("sockets", std::move(known))
        .addUnlessEmpty(dormantGemsKey, std::move(dormant));
}

}  // namespace

void requireFiniteNumbers(const Value& value) {
    if (!std::isfinite(value.number())) {
        rejectKind(value, "a finite number");
    }
    std::for_each(value.elements().begin(), value.elements().end(), requireFiniteNumbers);
    for (const Member& member : value.members()) {
        requireFiniteNumbers(member.value);
    }
}

CopyData readUnsealedData(Reader& reader, const Value& value) {
    requireMap(value);
    requireFiniteNumbers(value);
    Value::Map known;
    Value::Map others;
    const Value keys = reader.leniency == Leniency::save ? withGemsSorted(reader, value) : value;
    for (const Member& member : keys.members()) {
        const bool isKnown = !member.value.isNull() && shapeOf<CopyData>().findField(member.key) != nullptr;
        (isKnown ? known : others).push_back(member);
    }
    CopyData data;
    readRecord(reader, Value(std::move(known)).at(value.position()), data);
    data.others = std::move(others);
    if (reader.leniency == Leniency::save) {
        std::erase_if(data.sockets, [](const StackRecord& gem) { return !gem.item; });
        for (const std::string& id : data.enchantments) {
            if (!reader.catalog->enchantments.contains(id)) {
                reader.warn(
                    value["enchantments"].position(),
                    formatted("the enchantment {} is not in the catalog, and does nothing", cite(id)));
            }
        }
    }
    // A file from the first release can name an entity for a gem. Drop the name, so that taking the gem out
    // does not fetch that entity.
    for (StackRecord& gem : data.sockets) {
        gem.entity = reader.leniency == Leniency::strict ? gem.entity : "";
    }
    return data;
}

Shared<CopyData> sealData(const Catalog& catalog, ItemId item, CopyData data) {
    const ItemDef& definition = catalog[item];
    if (data.maxDurability == definition.maxDurability) {
        data.maxDurability.reset();
    }
    const auto maxDurability = definition.maxDurabilityOf(data);
    if (data.durability && maxDurability && *data.durability >= *maxDurability) {
        data.durability.reset();
    }
    if (data.charges && definition.maxCharges && *data.charges >= *definition.maxCharges) {
        data.charges.reset();
    }
    std::sort(data.enchantments.begin(), data.enchantments.end());
    data.enchantments.erase(std::unique(data.enchantments.begin(), data.enchantments.end()),
                            data.enchantments.end());

    Value whole = data.others.isMap() ? data.others : Value::map();
    const Value known = writeRecord({&catalog}, data);
    for (const Member& member : known.members()) {
        whole.set(member.key, member.value);
    }
    if (whole.isEmpty()) {
        return {};
    }
    if (!data.sockets.empty()) {
        Value gems = Value::list();
        for (const StackRecord& gem : data.sockets) {
            gems.push(writeStack(catalog, gem));
        }
        whole.set("sockets", std::move(gems));
    }
    data.sealed = whole.canonical();
    data.json = toJson(data.sealed);
    if (data.json.size() > limits::dataBytes || data.sealed.depth() > limits::nesting) {
        throw DocumentError({},
                            formatted("a stack's data passes the limit of {} KiB or {} levels",
                                      limits::dataBytes / limits::kibibyte, limits::nesting),
                            Code::limit);
    }
    return Shared<CopyData>(std::move(data));
}

Shared<CopyData> checkAndSealData(Reader& reader, ItemId item, CopyData data, SourcePosition position) {
    if (reader.leniency == Leniency::strict) {
        checkAgainstDefinition(*reader.catalog, (*reader.catalog)[item], data, position);
    }
    try {
        return sealData(*reader.catalog, item, std::move(data));
    } catch (const DocumentError& problem) {
        throw DocumentError(position, problem.what(), problem.code());
    }
}

Shared<CopyData> readData(const Catalog& catalog, ItemId item, const Value& value) {
    Reader reader(catalog);
    CopyData data;
    reader.within("data", [&] { data = readUnsealedData(reader, value); });
    reader.throwFirstError();
    return checkAndSealData(reader, item, std::move(data), value.position());
}

}  // namespace satchel::core
