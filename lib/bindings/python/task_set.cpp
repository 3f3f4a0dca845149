#include "python/task_set.hpp"

#include "api/product.hpp"
#include "environment/task_labels.hpp"
#include "language/parser.hpp"
#include "serialization/json.hpp"

namespace satchel::core::python {
namespace {

TaskOpener openerOver(const std::string& path, const std::string& json, const std::string& origin) {
    const auto loader = makeSharedLoader();
    return {loader,
            !path.empty()   ? loader->read(path)
            : !json.empty() ? loader->parse(json, "scene.json")
                            : SceneDocument(),
            origin};
}

}  // namespace

TaskSet::TaskSet(const std::string& basePath, const std::string& baseJson, const std::string& origin)
    : opener_(openerOver(basePath, baseJson, origin)), file_(opener_.documents().registerFile(origin)) {}

Environment TaskSet::open(const std::string& task, std::uint32_t line, Words& warnings) const {
    try {
        return opener_.open(parseJson(task, file_, limits::nesting, line), warnings);
    } catch (const DocumentError& error) {
        opener_.documents().rethrow(error);
    }
}

Environment TaskSet::open(const std::string& task, std::uint32_t line) const {
    Words repeatedWarnings;
    return open(task, line, repeatedWarnings);
}

void TaskSet::check(const std::string& task, std::uint32_t line, Words& warnings) const {
    const Environment environment = open(task, line, warnings);
    if (const std::string fault = faultOfImpossibleLabel(environment); !fault.empty()) {
        opener_.documents().rethrow({{file_, line, 1}, fault});
    }
    if (!planWins(environment)) {
        warnings.emplace_back(stalePlanWarning);
    }
}

ResultHash TaskSet::hashOf(const std::string& task, const Environment& opened) const {
    return hasher_.hashOf(opener_.sceneOf(parseJson(task, file_)).keys, opened);
}

}  // namespace satchel::core::python
