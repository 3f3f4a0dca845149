#include "formats/godot_resource.hpp"

#include <set>
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "serialization/json.hpp"

namespace satchel::core {

namespace {

/// Reads the tokens of a text resource, and keeps track of the position.
class GodotScanner {
public:
    GodotScanner(std::string_view text, std::uint32_t file) : text_(text), file_(file) {}

    /// Skips white space and comments. Returns 0 at the end of the text.
    char peek() {
        while (at_ < text_.size() && (isBlank(text_[at_]) || text_[at_] == ';')) {
            advanceTo(text_[at_] == ';' ? text_.find('\n', at_) : at_ + 1);
        }
        return at_ < text_.size() ? text_[at_] : '\0';
    }

    bool isAtEnd() { return peek() == '\0' && at_ == text_.size(); }

    SourcePosition position() {
        peek();
        return {file_, line_, static_cast<std::uint32_t>(at_ - lineStart_ + 1)};
    }

    bool takes(char mark) {
        const bool isNext = peek() == mark;
        at_ += isNext ? 1 : 0;
        return isNext;
    }

    void expect(char mark) {
        if (!takes(mark)) {
            failOnNext(formatted("`{}`", mark));
        }
    }

    /// The text up to any of these characters.
    std::string_view takeUntil(std::string_view ends) {
        peek();
        const std::size_t start = at_;
        advanceTo(text_.find_first_of(ends, at_));
        return trim(text_.substr(start, at_ - start));
    }

    std::string_view takeWord() { return takeUntil(" \t\n,:;=()[]{}\""); }

    std::string takeString() {
        const SourcePosition start = position();
        expect('"');
        std::string json = "\"";
        for (; at_ < text_.size() && text_[at_] != '"'; advanceTo(at_ + 1)) {
            // Godot's escapes are those of JSON, but any character may follow a backslash or stand for
            // itself.
            const bool isEscape = text_[at_] == '\\' && at_ + 1 < text_.size();
            const char letter = text_[at_ += isEscape ? 1 : 0];
            if (isEscape && contains(std::string_view("\"\\bfnrtu"), letter)) {
                json += {'\\', letter};
            } else {
                json += static_cast<unsigned char>(letter) < ' ' ? formatted("\\u{:04x}", int{letter})
                                                                 : std::string(1, letter);
            }
        }
        if (at_ == text_.size()) {
            failAt(start, "this quote is never closed");
        }
        ++at_;
        try {
            return contains(json, '\\') ? parseJson(json + '"').text() : json.substr(1);
        } catch (const DocumentError&) {
            failAt(start, "this text has an escape that is no character");
        }
    }

    [[noreturn]] void failOnNext(std::string_view wanted) {
        const SourcePosition here = position();
        const std::string_view rest = text_.substr(at_, text_.find('\n', at_) - at_);
        failAt(here, "expected {} here, but {}", wanted,
               rest.empty() ? "the file ends" : "found " + cite(rest));
    }

private:
    void advanceTo(std::size_t end) {
        for (; at_ < std::min(end, text_.size()); ++at_) {
            if (text_[at_] == '\n') {
                ++line_;
                lineStart_ = at_ + 1;
            }
        }
    }

    std::string_view text_;
    std::uint32_t file_;
    std::size_t at_ = 0;
    std::uint32_t line_ = 1;
    std::size_t lineStart_ = 0;
};

/// Builds a map whose keys must differ.
class DistinctMembers {
public:
    void add(const std::string& key, SourcePosition position, Value value) {
        if (!keys_.insert(key).second) {
            failAt(position, "{} is given twice", cite(key));
        }
        map_.addMember({key, std::move(value), position.line, position.column});
    }
    Value finish(SourcePosition position) { return map_.at(position); }

private:
    std::set<std::string> keys_;
    Value map_ = Value::map();
};

class GodotParser {
public:
    GodotParser(std::string_view text, std::uint32_t file, const std::filesystem::path& project,
                const std::filesystem::path& folder)
        : scanner_(text, file), project_(project), folder_(folder) {}

    EngineFile parse() {
        const SourcePosition start = scanner_.position();
        if (scanner_.peek() != '[' || readSection() != "gd_resource") {
            failAt(start, "a text resource of Godot starts with [gd_resource");
        }
        while (!scanner_.isAtEnd()) {
            readSection();
        }
        if (file_.row.isNull()) {
            failAt(scanner_.position(), "this file has no [resource] section; it may be cut short");
        }
        if (file_.row.isEmpty() && !(pathById_.empty() && subResources_.empty())) {
            failAt(scanner_.position(),
                   "the [resource] section uses nothing that the file declares; it may be cut short");
        }
        return std::move(file_);
    }

private:
    struct SubResource {
        Value properties;
        /// The number of values and of levels, including those of the sub-resources that it uses.
        std::size_t size;
        int depth;
    };

    /// Returns the section's kind.
    std::string_view readSection() {
        const SourcePosition position = scanner_.position();
        scanner_.expect('[');
        const std::string_view kind = scanner_.takeWord();
        DistinctMembers heading;
        while (!scanner_.takes(']')) {
            const SourcePosition keyPosition = scanner_.position();
            const std::string key(scanner_.takeWord());
            scanner_.expect('=');
            heading.add(key, keyPosition, readValue(1));
        }
        const Value attributes = heading.finish(position);
        const std::size_t valuesBefore = values_ + borrowedValues_;
        deepest_ = 0;
        Value properties = readProperties(position);
        if (kind == "ext_resource") {
            pathById_[attributes["id"].text()] = attributes["path"].text();
        } else if (kind == "sub_resource") {
            subResources_[attributes["id"].text()] = {properties,
                                                      values_ + borrowedValues_ - valuesBefore + 1, deepest_};
        } else if (kind == "resource") {
            file_.row = std::move(properties);
        }
        return kind;
    }

    Value readProperties(SourcePosition position) {
        DistinctMembers properties;
        while (!scanner_.isAtEnd() && scanner_.peek() != '[') {
            const SourcePosition keyPosition = scanner_.position();
            const std::string key =
                scanner_.peek() == '"' ? scanner_.takeString() : std::string(scanner_.takeUntil("=\n"));
            if (key.starts_with("<<<<<<<")) {
                failAt(keyPosition, "this is the mark of a merge conflict");
            }
            scanner_.expect('=');
            properties.add(key == "script" ? std::string(scriptColumn) : key, keyPosition, readValue(1));
        }
        return properties.finish(position);
    }

    void noteDepth(int depth) {
        deepest_ = std::max(deepest_, depth);
        if (depth > limits::nesting) {
            failAt(scanner_.position(), "the values pass the limit of {} levels", limits::nesting);
        }
    }

    Value readValue(int depth) {
        noteDepth(depth);
        ++values_;
        const SourcePosition position = scanner_.position();
        // `&` marks a StringName, and `^` or `@` a NodePath.
        if (scanner_.takes('&') || scanner_.takes('^') || scanner_.takes('@') || scanner_.peek() == '"') {
            return Value(scanner_.takeString()).at(position);
        }
        if (scanner_.takes('[')) {
            return Value(readElements(']', depth)).at(position);
        }
        if (scanner_.takes('{')) {
            return readDictionary(position, depth);
        }
        const std::string word(scanner_.takeWord());
        if (word == "true" || word == "false") {
            return Value(word == "true").at(position);
        }
        if (word == "null" || word == "nil") {
            return Value().at(position);
        }
        if (parseNumber(word)) {
            return Value(Value::Kind::number, word).at(position);
        }
        if (contains(std::array{"inf", "-inf", "inf_neg", "nan"}, word)) {
            return Value(word).at(position);
        }
        if (word.empty()) {
            scanner_.failOnNext("a value");
        }
        return readConstruction(word, position, depth);
    }

    Value::List readElements(char closing, int depth) {
        Value::List elements;
        while (!scanner_.takes(closing)) {
            elements.push_back(readValue(depth + 1));
            if (scanner_.peek() != closing) {
                scanner_.expect(',');
            }
        }
        return elements;
    }

    Value readDictionary(SourcePosition position, int depth) {
        DistinctMembers members;
        while (!scanner_.takes('}')) {
            const SourcePosition keyPosition = scanner_.position();
            const Value key = readValue(depth + 1);
            scanner_.expect(':');
            // A key that is a vector or a sub-resource has no name, so its place stands for it.
            members.add(key.isScalar()
                            ? key.text()
                            : formatted("(line {}, column {})", keyPosition.line, keyPosition.column),
                        keyPosition, readValue(depth + 1));
            if (scanner_.peek() != '}') {
                scanner_.expect(',');
            }
        }
        return members.finish(position);
    }

    /// Reads what follows the name of a type, as in `Vector2(1, 2)` or `Array[int]([1])`.
    Value readConstruction(const std::string& type, SourcePosition position, int depth) {
        const bool isTyped = scanner_.takes('[');
        if (isTyped) {
            scanner_.takeUntil("]");
            scanner_.expect(']');
        }
        scanner_.expect('(');
        if (type.ends_with("ByteArray")) {
            // These hold images and meshes, which are large and are no content.
            scanner_.takeUntil(")");
            scanner_.expect(')');
            return Value(type).at(position);
        }
        if (type == "Object") {
            scanner_.takeWord();
            return readObject(position, depth);
        }
        const Value::List arguments = readElements(')', depth);
        const Value first = arguments.empty() ? Value() : arguments.front();
        if (type == "ExtResource") {
            const auto path = pathById_.find(first.text());
            if (path == pathById_.end()) {
                failAt(position, "no [ext_resource] above has the id {}", cite(first.text()));
            }
            return referenceTo(path->second, position);
        }
        if (type == "SubResource") {
            return subResource(first.text(), position, depth);
        }
        if (type == "Resource") {
            return referenceTo(arguments.empty() ? "" : arguments.back().text(), position);
        }
        return (isTyped || type == "NodePath" || type == "StringName" ? Value(first) : Value(arguments))
            .at(position);
    }

    Value readObject(SourcePosition position, int depth) {
        DistinctMembers members;
        while (scanner_.takes(',') && scanner_.peek() != ')') {
            const SourcePosition keyPosition = scanner_.position();
            const std::string key = scanner_.takeString();
            scanner_.expect(':');
            members.add(key, keyPosition, readValue(depth + 1));
        }
        scanner_.expect(')');
        return members.finish(position);
    }

    Value referenceTo(const std::string& written, SourcePosition position) {
        const std::filesystem::path target = resolveGodotPath(written, project_, folder_);
        if (target.stem().empty()) {
            failAt(position, "this reference names no file");
        }
        return file_.addReference({target}, target.stem().string(), position);
    }

    Value subResource(const std::string& id, SourcePosition position, int depth) {
        const auto found = subResources_.find(id);
        if (found == subResources_.end()) {
            failAt(position, "no [sub_resource] above has the id {}", cite(id));
        }
        noteDepth(depth + found->second.depth);
        borrowedValues_ += found->second.size;
        if (borrowedValues_ > limits::aliasNodes + values_) {
            failAt(position, "the sub-resources that are used again pass the limit of {} added values",
                   limits::aliasNodes);
        }
        return found->second.properties;
    }

    GodotScanner scanner_;
    const std::filesystem::path& project_;
    const std::filesystem::path& folder_;
    EngineFile file_;
    TextMap<std::string> pathById_;
    TextMap<SubResource> subResources_;
    /// The values that the text spells out, and those that its uses of sub-resources add.
    std::size_t values_ = 0;
    std::size_t borrowedValues_ = 0;
    /// The deepest level of the section that is being read.
    int deepest_ = 0;
};

}  // namespace

std::filesystem::path resolveGodotPath(const std::string& written, const std::filesystem::path& project,
                                       const std::filesystem::path& folder) {
    constexpr std::string_view root = "res://";
    return (written.starts_with(root) ? project / written.substr(root.size()) : folder / written)
        .lexically_normal();
}

EngineFile parseGodotResource(std::string_view text, std::uint32_t file, const std::filesystem::path& project,
                              const std::filesystem::path& folder) {
    EngineFile resource = GodotParser(text, file, project, folder).parse();
    rejectCutLine(text, file);
    return resource;
}

}  // namespace satchel::core
