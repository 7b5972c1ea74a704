// Users' names may hold any bytes. These functions carry them through formats that hold only text.
#pragma once

#include <string>
#include <string_view>

namespace samebits {

/// With \xNN in place of each byte that is not UTF-8, or is part of a character that a terminal obeys,
/// that XML forbids, that reorders the text around it, or that `to_unicode` would change.
std::string printable(std::string_view text);

/// Valid UTF-8, in which a stray byte NN has become U+EFNN. `from_unicode` gives back exactly `text`.
std::string to_unicode(std::string_view text);
std::string from_unicode(std::string_view text);

/// Printable text that a POSIX shell reads as the one word `word`, unless that ends in a newline.
std::string shell_word(std::string_view word);

}  // namespace samebits
