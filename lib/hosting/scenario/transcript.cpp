#include "scenario/transcript.hpp"

#include "serialization/json.hpp"
#include "serialization/yaml.hpp"
#include "view/dump.hpp"
#include "view/dump_text.hpp"
#include "view/result.hpp"

namespace satchel::core {

std::string formatData(const Value& data, Format format) {
    std::string text = format == Format::yaml    ? toYaml(data)
                       : format == Format::jsonl ? toJson(data)
                                                 : toPrettyJson(data);
    return text.ends_with('\n') ? text : text + '\n';
}

void Transcript::appendStep(const Session& session, std::string_view text) {
    const bool isFirst = !std::exchange(hasSteps_, true);
    if (presentation_.format == Format::text) {
        out_.append("> ").append(text).push_back('\n');
        appendResultText(out_, session.result(), session.valueText(), presentation_.explains);
        return;
    }
    const Value step = Value::map().add("step", text).addAll(session.result());
    if (presentation_.format == Format::json) {
        out_ += isFirst ? "{\n  \"steps\": [\n    " : ",\n    ";
        appendPrettyJson(out_, step, 2);
    } else if (presentation_.format == Format::yaml) {
        const std::string document =
            formatData(Value::map().add("steps", Value::list().push(step)), Format::yaml);
        out_ += std::string_view(document).substr(isFirst ? 0 : document.find('\n') + 1);
    } else {
        out_ += formatData(step, Format::jsonl);
    }
}

Nodes Transcript::treeOf(Session& session) const {
    return presentation_.otherTree != nullptr ? presentation_.otherTree(session)
                                              : session.tree(session.player()).nodes();
}

void Transcript::finishText(Session& session) {
    bool hasText = hasSteps_;
    const auto heading = [&](std::string_view title) {
        if (!presentation_.isBare) {
            out_ += formatted("{}== {} ==\n", std::exchange(hasText, true) ? "\n" : "", title);
        }
    };
    if (shows(ShownPart::state)) {
        heading("state");
        appendDumpText(out_, dumpWorld(session.world()), session.world());
    }
    if (shows(ShownPart::tree)) {
        heading("tree");
        out_ += presentation_.otherTree != nullptr ? toText(treeOf(session))
                                                   : session.tree(session.player()).text();
    }
}

void Transcript::finishJson(const Value& rest) {
    out_ += "\n  ]";
    for (const Member& part : rest.members()) {
        out_ += formatted(",\n  \"{}\": ", part.key);
        appendPrettyJson(out_, part.value, 1);
    }
    out_ += "\n}\n";
}

void Transcript::finish(Session& session) {
    const Format format = presentation_.format;
    if (format == Format::text) {
        finishText(session);
        return;
    }
    Value rest = Value::map();
    if (showsSteps_ && !hasSteps_ && format != Format::jsonl) {
        rest.add("steps", Value::list());
    }
    if (shows(ShownPart::state)) {
        rest.add("state", dumpWorld(session.world()));
    }
    if (shows(ShownPart::tree)) {
        rest.add("tree", toValue(treeOf(session)));
    }
    if (hasSteps_ && format == Format::json) {
        finishJson(rest);
    } else if (!rest.isEmpty() || (!hasSteps_ && format != Format::jsonl)) {
        out_ += formatData(presentation_.isBare ? rest.members().front().value : rest, format);
    }
}

}  // namespace satchel::core
