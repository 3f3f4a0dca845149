#include "api/product.hpp"
#include "commands/commands.hpp"
#include "commands/scene_changes.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"
#include "scenario/script_run.hpp"
#include "view/difference.hpp"
#include "view/dump.hpp"

namespace satchel::core::cli {
namespace {

bool isDump(const Value& document) {
    return document.find("hash") != nullptr && document["entities"].isMap();
}

/// Returns null if the scene's script has an error.
Value stateIn(SceneLoader& loader, const std::string& path, const DiffOptions& options) {
    const Value document = loader.documents().read(path);
    if (isDump(document) || isDump(document["state"])) {
        return isDump(document) ? document : document["state"];
    }
    Session session = openWithWarnings(loader, withSeed(loader.resolve(document, path), options.seed),
                                       {.path = path, .warnings = options.warnings});
    return runOwnScript(session, loader.documents()) == Exit::badInput ? Value() : dumpWorld(session.world());
}

Printable painted(const Difference& difference, const std::string& line) {
    return paint(line, difference.before.isNull()  ? Colour::green
                       : difference.after.isNull() ? Colour::red
                                                   : Colour::cyan) +
           "\n";
}

Exit diffScenes(const DiffOptions& options) {
    SceneLoader loader = makeLoader();
    const auto read = [&](const std::string& path) {
        const SceneOptions scene{.path = path, .seed = options.seed, .warnings = options.warnings};
        return options.comparesBalance ? balanceOf(loader, scene) : definitionsOf(loader, scene);
    };
    const Value before = read(options.before);
    const Value after = read(options.after);
    Printable text;
    Value data = Value::list();
    for (const SceneChange& change :
         (options.comparesBalance ? changesOfBalance : changesOfDefinitions)(before, after)) {
        text += painted(change.difference, change.text());
        data.push(change.toValue());
    }
    print(options.format == Format::text ? text : formatData(data, options.format));
    return text.empty() ? Exit::fine : Exit::checkFailed;
}

}  // namespace

Exit diffStates(const DiffOptions& options) {
    if (options.comparesDefinitions || options.comparesBalance) {
        return diffScenes(options);
    }
    SceneLoader loader = makeLoader();
    const Value before = stateIn(loader, options.before, options);
    const Value after = stateIn(loader, options.after, options);
    if (before.isNull() || after.isNull()) {
        return Exit::badInput;
    }
    const std::vector<Difference> differences = differencesBetween(before, after);
    Printable text;
    Value data = Value::list();
    for (const Difference& difference : differences) {
        text += painted(difference, differenceText(difference));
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
