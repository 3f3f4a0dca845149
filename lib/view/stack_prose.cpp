#include "view/stack_prose.hpp"

#include "base/numbers.hpp"
#include "model/display_names.hpp"

namespace satchel::core {
namespace {

Words particularsOf(const World& world, const ItemDef& item, const CopyData& data) {
    Words particulars;
    if (data.durability) {
        const auto maximum = data.maxDurability ? data.maxDurability : item.maxDurability;
        particulars.push_back("durability " + formatNumber(*data.durability) +
                              (maximum ? '/' + std::to_string(*maximum) : ""));
    }
    if (data.charges) {
        particulars.push_back("charges " + std::to_string(*data.charges) +
                              (item.maxCharges ? '/' + std::to_string(*item.maxCharges) : ""));
    }
    Words gems;
    for (const StackRecord& gem : data.sockets) {
        gems.push_back(nameOf(world[gem.item], gem.data));
    }
    if (!gems.empty()) {
        particulars.push_back("gems: " + joinWith(gems, ", "));
    }
    if (!data.enchantments.empty()) {
        particulars.push_back("enchantments: " + joinWith(data.enchantments, ", "));
    }
    return particulars;
}

}  // namespace

void appendStackInProse(std::string& out, const World& world, const Stack& stack, bool withCount) {
    out += nameOf(world, stack);
    if (withCount) {
        out += " ×";
        appendWhole(out, stack.count);
    }
    if (stack.data && !isUnidentified(world, stack)) {
        if (const Words particulars = particularsOf(world, world[stack.item], *world[stack.data]);
            !particulars.empty()) {
            out.append(" (").append(joinWith(particulars, "; ")).push_back(')');
        }
    }
}

}  // namespace satchel::core
