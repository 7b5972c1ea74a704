// Changes whole numbers, list items and lines. Changing bytes alone seldom leaves JSON well formed.
#include <algorithm>
#include <array>
#include <random>
#include <string>

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most_size);

namespace samebits::parser_fuzz {
namespace {

constexpr std::array edge_words = {"0",
                                   "1",
                                   "2",
                                   "-1",
                                   "7",
                                   "16",
                                   "64",
                                   "65",
                                   "255",
                                   "2147483647",
                                   "-2147483648",
                                   "4294967296",
                                   "9223372036854775807",
                                   "-9223372036854775808",
                                   "18446744073709551615",
                                   "0.5",
                                   "1e308",
                                   "null",
                                   "true",
                                   "[]",
                                   "{}",
                                   R"("")",
                                   "[[0,0]]"};

/// The length of the item or line that `text` starts with, without the comma or line end after it.
std::size_t item_length(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '[' || text[i] == '{' ? 1 : text[i] == ']' || text[i] == '}' ? -1 : 0;
    if (depth < 0 || (depth == 0 && (text[i] == ',' || text[i] == '\n'))) return i;
  }
  return text.size();
}

void change_a_part(std::string& text, std::minstd_rand& random) {
  const auto place_after = [&](const char* marks) {
    return text.find_first_of(marks, random() % text.size()) + 1;  // 0 if there is none.
  };
  const auto item_at = [&](std::size_t place) { return text.substr(place, item_length(text.substr(place))); };
  const unsigned choice = random() % 6;
  const std::size_t place = place_after(choice < 2 ? ":[, \n" : choice == 2 ? ":" : "[{,\n");
  const std::string item = item_at(place);
  const std::size_t end = place + item.size();
  if (choice < 2) {
    text.replace(place, std::min(item.size(), item.find(' ')), edge_words[random() % edge_words.size()]);
  } else if (choice == 2) {
    text.replace(place, item.size(), item_at(place_after(":")));
  } else if (choice == 3) {
    // A comma or line end goes with it.
    if (place > 0 && text[place - 1] == ',') {
      text.erase(place - 1, item.size() + 1);
    } else {
      text.erase(place, item.size() + (text[end] == ',' || text[end] == '\n' ? 1 : 0));
    }
  } else {
    const bool is_line = place == 0 || text[place - 1] == '\n';
    text.insert(place, (choice == 4 ? item : item_at(place_after("{,\n"))) + (is_line ? '\n' : ','));
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 3 == 0) return LLVMFuzzerMutate(data, size, most_size);
  std::string text(data, size);
  change_a_part(text, random);
  return text.copy(data, most_size);
}

}  // namespace samebits::parser_fuzz
