#include "prompt/bag_panel.hpp"

#include "base/formatted.hpp"

#include "io/terminal.hpp"
#include "moves/phrasing.hpp"
#include "view/stack_prose.hpp"

namespace satchel::core::cli {

std::string drawBagPanel(const World& world, EntityId entity) {
    if (!entity) {
        return {};
    }
    std::string panel;
    for (const ContainerId id : world[entity].containers().all) {
        const Container& container = world[id];
        if (container.isEquipment() && container.stackCount() == 0) {
            continue;
        }
        const std::string use = container.layout == Layout::bag
                                    ? formatted(" {}/{}", container.stackCount(), container.size())
                                    : "";
        panel += paint(panel.empty() ? "┌ " : "├ ", Colour::dim) + paint(container.name + use, Colour::bold) +
                 '\n';
        world.forEachStack(id, [&](int index, const Stack& stack) {
            panel += paint(container.selectedSlot() == index ? "│*" : "│ ", Colour::dim) +
                     paint(formatted("{:>3} ", container.slotName(index)), Colour::cyan);
            appendStackInProse(panel, world, stack);
            panel += '\n';
        });
    }
    return panel.empty() ? panel : panel + paint("└", Colour::dim) + '\n';
}

}  // namespace satchel::core::cli
