#include "prompt/bag_panel.hpp"

#include "base/formatted.hpp"

#include "io/terminal.hpp"
#include "moves/phrasing.hpp"
#include "view/stack_prose.hpp"

namespace satchel::core::cli {

Printable drawBagPanel(const World& world, EntityId entity) {
    if (!entity) {
        return {};
    }
    Printable panel;
    for (const ContainerId id : world[entity].containers().all) {
        const Container& container = world[id];
        if (container.isEquipment() && container.stackCount() == 0) {
            continue;
        }
        const std::string use = container.layout == Layout::bag
                                    ? formatted(" {}/{}", container.stackCount(), container.size())
                                    : "";
        panel += paint(panel.empty() ? "┌ " : "├ ", Colour::dim) + paint(container.name + use, Colour::bold) +
                 "\n";
        world.forEachStack(id, [&](int index, const Stack& stack) {
            panel += paint(container.selectedSlot() == index ? "│*" : "│ ", Colour::dim) +
                     paint(formatted("{:>3} ", container.slotName(index)), Colour::cyan);
            std::string prose;
            appendStackInProse(prose, world, stack);
            panel += prose + '\n';
        });
    }
    return panel.empty() ? panel : panel + paint("└", Colour::dim) + "\n";
}

}  // namespace satchel::core::cli
