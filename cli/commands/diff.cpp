#include "commands/commands.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"
#include "scenario/script_run.hpp"
#include "verbs/table.hpp"
#include "view/difference.hpp"
#include "view/dump.hpp"

namespace satchel::core::cli {
namespace {

bool isDump(const Value& document) {
    return document.find("hash") != nullptr && document["entities"].isMap();
}

/// Null if its script has an error.
Value stateIn(SceneLoader& loader, const std::string& path, const DiffOptions& options) {
    const Value document = loader.documents().read(path);
    if (isDump(document) || isDump(document["state"])) {
        return isDump(document) ? document : document["state"];
    }
    Session session = openWithWarnings(loader, withSeed(loader.resolve(document, path), options.seed),
                                       {.path = path, .warnings = options.warnings});
    return runOwnScript(session, loader.documents()) == Exit::badInput ? Value() : dumpWorld(session.world());
}

}  // namespace

Exit diffStates(const DiffOptions& options) {
    SceneLoader loader = makeLoader();
    const Value before = stateIn(loader, options.before, options);
    const Value after = stateIn(loader, options.after, options);
    if (before.isNull() || after.isNull()) {
        return Exit::badInput;
    }
    const std::vector<Difference> differences = differencesBetween(before, after);
    std::string text;
    Value data = Value::list();
    for (const Difference& difference : differences) {
        const Colour colour = difference.before.isNull()  ? Colour::green
                              : difference.after.isNull() ? Colour::red
                                                          : Colour::cyan;
        text += paint(differenceText(difference), colour) + '\n';
        data.push(Value::map()
                      .add("entity", difference.entity)
                      .add("where", difference.where)
                      .add("before", difference.before)
                      .add("after", difference.after));
    }
    print(options.format == Format::text ? text : formatData(data, options.format));
    return differences.empty() ? Exit::fine : Exit::checkFailed;
}

}  // namespace satchel::core::cli
