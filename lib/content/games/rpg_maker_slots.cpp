#include "games/rpg_maker_slots.hpp"

#include <algorithm>
#include <array>
#include "base/numbers.hpp"
#include "model/item.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

namespace {

std::string numberedSlot(std::size_t type) {
    return formatted("type{}-slot", type);
}

/// The default slot for a type. The first five follow the equipment types of a new RPG Maker project.
std::string usualSlot(std::size_t type) {
    constexpr auto usual = std::to_array<std::string_view>({"mainhand", "offhand", "head", "body", "neck"});
    return type <= usual.size() ? std::string(usual.at(type - 1)) : numberedSlot(type);
}

/// "Left hand" gives `left-hand`. The result may not be a valid id.
std::string slotCalled(const std::string& name) {
    std::string slot = onOneLine(trim(lowerCase(name)));
    std::ranges::replace(slot, ' ', '-');
    return slot;
}

}  // namespace

RpgMakerSlots::RpgMakerSlots(Documents& documents, const std::filesystem::path& folder) {
    std::error_code problem;
    if (!std::filesystem::is_regular_file(folder / "System.json", problem)) {
        return;
    }
    const Value system = documents.read(folder / "System.json");
    const Value& types = system["equipTypes"];
    if (!types.isNull() && !types.isList()) {
        rejectKind(types, "a list of names");
    }
    if (types.elements().size() > limits::rpgMakerSlots + 1) {
        failAt(types.position(), "the equipment types pass the limit of {}", limits::rpgMakerSlots);
    }
    for (std::size_t type = 1; type < types.elements().size(); ++type) {
        std::string slot = slotCalled(types.elements()[type].text());
        slot = isId(slot) ? slot : usualSlot(type);
        // RPG Maker treats equipment types as distinct even if their names are alike.
        const bool isTaken = std::ranges::any_of(listed_, [&](const std::string& other) {
            return Wearable::nameFits(slot, other) || Wearable::nameFits(other, slot);
        });
        listed_.push_back(isTaken ? numberedSlot(type) : slot);
    }
}

std::string RpgMakerSlots::slotOf(const Value& type) const {
    const auto digits = parseDigits(type.text());
    if (!digits) {
        rejectKind(type, "the number of an equipment type");
    }
    const auto number = static_cast<std::size_t>(*digits);
    if (number == 0 || (!listed_.empty() && number > listed_.size())) {
        return {};
    }
    return listed_.empty() ? usualSlot(number) : listed_[number - 1];
}

}  // namespace satchel::core
