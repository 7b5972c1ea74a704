// Sources for the deny-list. A line that ends in "//! RULE..." must fire once for each rule, and no other
// may.
#pragma once

#include <string_view>

namespace samebits::lint::planted {

inline constexpr std::string_view libm = R"(
#include <cmath>
#include <complex>
#define WAVE(x) std::sin(x)
#define PASTE(a, b) a##b
double direct(double x) { return std::cos(x); }                       //! libm
float suffixed(float x) { return atan2f(x, 1); }                      //! libm
double two(double x) { return std::exp(x) + std::log(x); }            //! libm libm
double macro(double x) { return WAVE(x); }                            //! libm
double pasted(double x) { return PASTE(t, an)(x); }                   //! libm
double builtin(double x) { return __builtin_sin(x); }                 //! libm
double (*pointer)(double) = std::sin;                                 //! libm
template <class T> T never_used(T x) { return std::pow(x, x); }       //! libm
template <class T> T via_using(T x) { using std::cbrt; return cbrt(x); }  //! libm
template <class T> T twice(T x) { return std::sinh(x); }              //! libm
double both() { return twice(1.0) + twice(1.0F); }
template <class T> const T variable = std::tanh(T(1));                //! libm
double read() { return variable<double>; }
template <int N> struct Table {
  int entries[N]{};
  constexpr Table() { for (int i = 0; i < N; ++i) entries[i] = int(std::sin(i * 0.1) * 99); }  //! libm
};
struct Member { double value = std::acos(0.5); };                     //! libm
void defaulted(double = std::asin(0.5));                              //! libm
auto captured = [c = std::cosh(1.0)](auto x) { return c * x; };       //! libm
void opens(int (&all)[2]) { for (double t = std::erf(1.0); int& n : all) n = int(t); }  //! libm
double length(std::complex<double> z) { return std::abs(z); }         //! libm

double exact(double x) { return std::sqrt(std::fabs(std::floor(std::fma(x, x, std::ldexp(x, 2))))); }
double also_exact(double x) { return std::fmod(std::abs(x), 2) + __builtin_sqrt(x) + std::round(x); }
const char* text = "std::sin(x);";  // std::sin(x)
namespace fx {
struct Fixed { int raw; int exp() const; };
Fixed sin(Fixed);
double cos(double);
template <class T> T inside(T x) { return sin(x); }
}
int tan(fx::Fixed);
template <class T> T either(T x) { using std::sin; return sin(x); }
template <class T> auto global(T x) { return tan(x); }
int own(fx::Fixed x, int y1) { return sin(either(x)).raw + x.exp() + int(fx::cos(1)) + global(x) + y1; }
)";

/// g++ computes this table as it compiles, and leaves nothing in the object file. clang refuses it.
inline constexpr std::string_view folded_table = R"(
#include <cmath>
constexpr int entry(int i) { return int(std::sin(i * 0.1) * 99); }    //! libm
constexpr int table[] = {entry(0), entry(1)};
static_assert(table[1] == 9);
)";

inline constexpr std::string_view c_source = R"(
#include <stdlib.h>
double cos(double);
static int sin(int new) { return new; }
int log(const char* message);
double by_hand(double x) { return cos(x); }                           //! libm
int dice(void) { return rand(); }                                     //! random
int own(void) { return sin(1) + log("x") + abs(-1); }
)";

inline constexpr std::string_view type_generic_c = R"(
#include <tgmath.h>
float generic(float x) { return sin(x); }                             //! libm
float exact(float x) { return sqrt(x); }
)";

inline constexpr std::string_view other_rules = R"(
#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>
#include <random>
#include <ranges>
#include <unordered_map>
#include <unordered_set>
auto steady() { return std::chrono::steady_clock::now(); }            //! clock
auto wall() { return std::time(nullptr); }                            //! clock
template <class Clock> auto any_clock() { return Clock::now(); }      //! clock
auto chosen = any_clock<std::chrono::high_resolution_clock>();
struct Ticks { static int now(); int time() const; };
auto span(std::chrono::steady_clock::time_point t, Ticks time) { return t + std::chrono::seconds(Ticks::now() + time.time()); }

std::mt19937 engine(1);
int dice() { return std::rand(); }                                    //! random
int spread() { return std::uniform_int_distribution<int>(1, 6)(engine); }  //! random
std::random_device device;                                            //! random
void deal(int (&cards)[9]) { std::shuffle(cards, cards + 9, engine); }  //! random
void deal_range(int (&cards)[9]) { std::ranges::shuffle(cards, engine); }  //! random
namespace fx { int rand(); struct normal_distribution {}; }
int own(fx::normal_distribution) { return fx::rand() + int(engine() % 6); }

long double wide(long double x);                                      //! long-double
auto literal = 1.0L;                                                  //! long-double
int digits = std::numeric_limits<long double>::digits;                //! long-double
using Real = double long;                                             //! long-double
Real aliased;                                                         //! long-double
double narrow(long long whole, double part);  // long double

using Units = std::unordered_map<int, int>;
struct Derived : std::unordered_set<int> {};
void loop(Units& units) { for (auto& [id, hp] : units) hp = id; }     //! unordered-iteration
int first(const Units* units) { return units->begin()->first; }       //! unordered-iteration
auto free_begin(Units& units) { return std::begin(units); }           //! unordered-iteration
void derived(Derived& ids) { for (int id : ids) engine.discard(id); } //! unordered-iteration
void each(Units& units) { std::ranges::for_each(units, [](auto&) {}); }  //! unordered-iteration
auto keys(Units& units) { return units | std::views::keys; }          //! unordered-iteration
template <class K> void unused(std::unordered_set<K>& all) { for (K key : all) key(); }  //! unordered-iteration
template <class K> auto unused_begin(std::unordered_set<K>& all) { return all.begin(); }  //! unordered-iteration
template <class Map> struct World {
  Map units;
  void step() { for (auto& unit : units) unit.second = 0; }           //! unordered-iteration
};
void step(World<Units>& world) { world.step(); }
auto generic = [](auto& all) { for (auto& one : all) one.second = 0; };  //! unordered-iteration
void call(Units& units) { generic(units); }
bool look_up(Units& units) { return units.find(1) != units.end() && units[2] && std::ranges::size(units); }
void ordered(std::map<int, Units>& teams) { for (auto& team : teams) team.second.clear(); }
)";

inline constexpr std::string_view floating_point = R"(
float speed;                                                          //! floating-point
int literal(int x) { return int(x * 0.5); }                           //! floating-point
int hidden() { return int(speed * speed); }                           //! floating-point
template <class T> struct Box {};
Box<double> box;                                                      //! floating-point
int floating(int doubled) { return doubled / 2; }  // float 0.5
)";

}  // namespace samebits::lint::planted
