#include "base/system.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"
#include "serialization/json.hpp"
#include "tasks/task_generator.hpp"

namespace satchel::core::cli {

Exit generateTasks(const TasksOptions& options) {
    const TaskGenerator generator(openerFor(options.scene), {options.seed, options.length, options.impossible,
                                                             taskTierCalled(options.tier)});
    Progress progress;
    Output output;
    for (std::size_t index = 0; index < options.count; ++index) {
        appendJson(output.text(), generator.make(index));
        output.text() += '\n';
        output.flushIfFull();
        if (!isTerminal(standardOutput)) {
            progress.showBar(index + 1, options.count);
        }
    }
    progress.clear();
    output.flush();
    return Exit::fine;
}

}  // namespace satchel::core::cli
