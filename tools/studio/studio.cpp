#include "vigil/studio/studio.h"

#include <utility>

#include "vigil/studio/http/server.h"
#include "vigil/studio/routes/routes.h"

namespace vigil::studio {

struct Studio::Parts {
  Parts(Options options, int stop_descriptor)
      : stop(stop_descriptor),
        desk(std::move(options)),
        server(static_cast<std::uint16_t>(desk.options.port), routes_of(desk)) {
    for (const std::string& path : desk.options.traces) desk.shelf.add_given(path, stop);
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { desk.shelf.remove_files(); }

  int stop;
  Desk desk;
  Server server;
};

Studio::Studio(Options options, int stop) try
    : parts_(std::make_unique<Parts>(std::move(options), stop)) {
} catch (const Failure& failure) {
  throw Refusal(failure.what());
}

Studio::~Studio() = default;

std::string Studio::address() const { return parts_->server.guard().address(); }
std::string Studio::one_time_address() { return parts_->server.guard().one_time_address(); }
void Studio::serve() { parts_->server.run(parts_->stop); }

}  // namespace vigil::studio
