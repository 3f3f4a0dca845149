#include "moves/move_table.hpp"

#include <algorithm>
#include <vector>

namespace satchel::core {

const MoveKind* MoveTable::withPurpose(Purpose purpose) const {
    const auto found = std::ranges::find(kinds, purpose, &MoveKind::purpose);
    return found != kinds.end() ? *found : nullptr;
}

void MoveTable::add(const MoveKind& kind) {
    const auto insertInTurn = [&](std::vector<const MoveKind*>& list) {
        list.insert(std::ranges::upper_bound(list, kind.turn, {}, &MoveKind::turn), &kind);
    };
    insertInTurn(kinds);
    if (kind.isHintedFor != nullptr) {
        insertInTurn(hintedForStacks);
    }
    for (const ThingHint& hint : kind.hints) {
        if (hint.add != nullptr) {
            const auto later = std::ranges::find_if(
                thingHints, [&](const auto& other) { return other.first.turn > hint.turn; });
            thingHints.emplace(later, hint, &kind);
        }
    }
}

}  // namespace satchel::core
