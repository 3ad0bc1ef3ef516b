#include "guides/guide.hpp"

#include <regex>
#include <sstream>

namespace gameship::test {
namespace {

#ifdef __aarch64__
constexpr const char* this_platform = "-linux-arm64.zip";
#else
constexpr const char* this_platform = "-linux-x64.zip";
#endif

std::string without_numbers(const std::string& text) {
  return std::regex_replace(text, std::regex(R"([0-9]+(\.[0-9]+)*)"), "N");
}

void check_has_lines(const std::string& text, const std::string& lines) {
  std::istringstream stream(without_numbers(lines));
  for (std::string line; std::getline(stream >> std::ws, line);) CHECK_THAT(without_numbers(text), Contains(line));
}

void follow_console(Terminal& terminal, const std::string& content) {
  std::string commands, shown;
  std::istringstream lines(content);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("$ ")) {
      commands += line.substr(2) + '\n';
    } else {
      shown += line + '\n';
    }
  }
  check_has_lines(terminal.type(commands), shown);
}

std::string with_addition(const fs::path& file, const std::string& addition) {
  const std::string before = read_file(file).value();
  if (file.extension() != ".json") return before + addition;
  nlohmann::json merged = nlohmann::json::parse(before);
  merged.merge_patch(nlohmann::json::parse(addition));
  return merged.dump(2);
}

}  // namespace

Guide::Guide(std::string_view page, Terminal& terminal)
    : terminal_(terminal),
      text_(std::regex_replace(read_file(source_dir() / page).value(), std::regex(R"(-(windows|linux)-x64\.zip)"),
                               this_platform)) {}

void Guide::replace(std::string_view placeholder, std::string_view value) {
  for (std::size_t at = position_of(placeholder); at != std::string::npos;
       at = text_.find(placeholder, at + value.size())) {
    text_.replace(at, placeholder.size(), value);
  }
}

void Guide::follow_until(std::string_view words) {
  const std::size_t end = words.empty() ? text_.size() : position_of(words);
  std::istringstream lines(text_.substr(position_, end - position_));
  position_ = end;
  for (std::string fence; std::getline(lines, fence);) {
    if (!fence.starts_with("```")) continue;
    std::string content;
    for (std::string line; std::getline(lines, line) && line != "```";) content += line + '\n';
    follow_block(fence.substr(3), content);
  }
}

void Guide::follow_to_end() { follow_until(""); }

void Guide::skip_until(std::string_view words) { position_ = position_of(words); }

void Guide::check_shows(const std::string& printed) const { check_has_lines(text_, printed); }

void Guide::follow_block(const std::string& fence, const std::string& content) {
  if (fence == "sh") {
    terminal_.type(content);
  } else if (fence == "console") {
    follow_console(terminal_, content);
  } else if (std::smatch match; std::regex_search(fence, match, std::regex(" (>>?)(.+)"))) {
    const fs::path file = terminal_.working_folder() / match.str(2);
    write_file(file, match[1] == ">>" ? with_addition(file, content) : content).value();
  }
}

std::size_t Guide::position_of(std::string_view words) const {
  const std::size_t position = text_.find(words, position_);
  INFO("the rest of the page lacks: " << words);
  REQUIRE(position != std::string::npos);
  return position;
}

}  // namespace gameship::test
