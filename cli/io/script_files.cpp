#include "io/script_files.hpp"

#include "base/system.hpp"
#include "io/lines.hpp"

namespace satchel::core::cli {

Value readScriptDocument(const std::string& path, Documents& documents) {
    Value script = documents.read(path);
    if (script.isMap() || (script.isText() && !script.isBlock())) {
        documents.rethrow(
            {script.position(),
             "a script in YAML or JSON is a list of steps; name a script of plain lines NAME.txt"});
    }
    return script;
}

void forEachScriptLine(const std::string& path, Documents& documents,
                       const std::function<bool(std::string_view, SourcePosition)>& visit,
                       std::function<void()> beforeWaiting) {
    const bool isPiped = path == "-";
    const Descriptor file = isPiped ? Descriptor() : openFile(path, Access::read);
    const std::string name = isPiped ? "standard input" : path;
    LineReader lines(isPiped ? standardInput : file.number(), name, std::move(beforeWaiting));
    SourcePosition position{documents.registerFile(name), 1, 1};
    for (std::optional<std::string_view> line; (line = lines.next()) && visit(*line, position);) {
        ++position.line;
    }
}

}  // namespace satchel::core::cli
