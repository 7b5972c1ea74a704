// One translation unit for the scalar code of both sides, built with the peers' best flags.
#include "lockstep_contests.hpp"
#include "q31_contests.hpp"

namespace samebits::bench {

std::vector<Contest> all_contests() {
  std::vector<Contest> contests = lockstep_entrants::contests();
  for (Contest& contest : q31_entrants::contests()) contests.push_back(std::move(contest));
  contests.push_back(sweep_contest());
  return contests;
}

}  // namespace samebits::bench
