#pragma once

#include "base/system.hpp"
#include "io/changed_files.hpp"
#include "io/scene_files.hpp"

namespace satchel::core::cli {

/// Records steps as a scenario that includes the scene. The file is complete after each step, so killing the
/// process loses nothing. A pipe, a device or a descriptor gets the closing lines only at the end.
class Recorder {
public:
    /// With an empty path it records nothing. Throws FileError.
    Recorder(std::string path, SceneOptions scene, const Environment& environment);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// Records the environment's last request, in a form that has the same effect under `run`.
    void record(Environment& environment);
    void recordText(const Session& session, std::string_view text);

private:
    /// Starts the scenario anew, with these keys overriding the scene's.
    void restart(const Value& overlay = {});
    std::string entryFor(std::string_view text, bool isFirst) const;
    std::string headFor(const Value& overlay) const;
    /// Puts the entry after the last step, and the closing lines after that.
    void extendFile(const std::string& entry, const std::string& closing);

    std::string path_;
    SceneOptions scene_;
    bool isStream_ = false;
    ChangedFiles changed_;
    Descriptor file_;
    /// The lines that complete the scenario after its last step.
    std::string closing_;
    /// The offset at which the last step ends and the closing lines begin.
    std::size_t stepsEnd_ = 0;
    bool hasSteps_ = false;
};

}  // namespace satchel::core::cli
