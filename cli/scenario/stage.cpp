#include "scenario/stage.hpp"

#include "io/output.hpp"
#include "language/parser.hpp"
#include "verbs/table.hpp"

namespace satchel::core::cli {

SceneLoader makeLoader() {
    return SceneLoader(compilerFor(satchelLanguage()));
}

Session openWithWarnings(SceneLoader& loader, Value document, const SceneOptions& options) {
    Words warnings;
    try {
        Session session = openScene(loader, std::move(document), satchelLanguage(),
                                    {options.save, options.actor}, warnings);
        complain(warnings);
        return session;
    } catch (const FileError&) {
        complain(warnings);
        throw;
    } catch (const StepError& error) {
        throw UsageError(formatted("--as: {}", error.what()));
    }
}

void requireAnotherFile(const Documents& read, const std::string& output, std::string_view option,
                        const std::string& replaced) {
    const auto isOutput = [&](const std::filesystem::path& file) {
        std::error_code eitherIsMissing;
        return !output.empty() && std::filesystem::equivalent(output, file, eitherIsMissing);
    };
    const std::vector<std::filesystem::path> inputs = read.files();
    if (std::any_of(inputs.begin(), inputs.end(), isOutput) && !isOutput(replaced)) {
        throw UsageError(
            formatted("{} would overwrite {}, which is an input; name another file", option, output));
    }
}

}  // namespace satchel::core::cli
