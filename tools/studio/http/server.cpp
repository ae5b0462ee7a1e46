#include "vigil/studio/http/server.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <list>
#include <new>
#include <utility>

#include "vigil/live/bell.h"
#include "vigil/studio/http/crew.h"
#include "vigil/studio/http/evhttp.h"

namespace vigil::studio {
namespace {

constexpr std::size_t kMostJobs = 128;

template <class Answer>
Reply reply_or_failure(const Answer& answer) {
  try {
    return answer();
  } catch (const Failure& failure) {
    return reply_for(failure);
  } catch (const std::bad_alloc&) {
    return reply_for({Failure::Code::Failed, "out of memory"});
  } catch (const std::exception& error) {
    return reply_for({Failure::Code::Failed,
                      std::string("internal error, which is a defect in vigil: ") + error.what()});
  }
}

/// A request that a crew has. libevent does not read its connection meanwhile, and so would not
/// see the client hang up; the job watches a copy of the socket for that.
class Job {
 public:
  Job(event_base* base, evhttp_request* from)
      : origin(from),
        socket_(fcntl(socket_of(from), F_DUPFD_CLOEXEC, 0)),
        watch_(event_new(base, socket_, EV_READ, on_readable, this), event_free) {
    if (socket_ >= 0 && watch_) event_add(watch_.get(), nullptr);
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() {
    watch_.reset();
    if (socket_ >= 0) close(socket_);
  }

  evhttp_request* origin;
  Request request;
  Reply reply;
  std::atomic<bool> is_done = false;

 private:
  static void on_readable(evutil_socket_t socket, short /*what*/, void* job) {
    char next = 0;
    const ssize_t count = recv(socket, &next, 1, MSG_PEEK);
    if (count == 0 || (count < 0 && errno != EAGAIN)) {
      static_cast<Job*>(job)->request.is_abandoned = true;
    }
  }

  int socket_;
  Freed<event> watch_;
};

}  // namespace

class Server::Loop {
 public:
  Loop(std::uint16_t port, Routes routes)
      : routes_(std::move(routes)), guard_(listen_on_loopback(http_.get(), port)) {
    evhttp_set_gencb(
        http_.get(),
        [](evhttp_request* request, void* loop) { static_cast<Loop*>(loop)->take(request); }, this);
  }

  Guard& guard() { return guard_; }

  void run(int stop) {
    const auto on_stop = [](evutil_socket_t, short, void* base) {
      event_base_loopbreak(static_cast<event_base*>(base));
    };
    const auto on_done = [](evutil_socket_t, short, void* loop) {
      static_cast<Loop*>(loop)->send_replies();
    };
    const Freed<event> stopping(event_new(base_.get(), stop, EV_READ, on_stop, base_.get()),
                                event_free);
    const Freed<event> replying(
        event_new(base_.get(), bell_.descriptor(), EV_READ | EV_PERSIST, on_done, this),
        event_free);
    event_add(stopping.get(), nullptr);
    event_add(replying.get(), nullptr);
    event_base_dispatch(base_.get());
    for (Job& job : jobs_) job.request.is_abandoned = true;
  }

 private:
  void take(evhttp_request* request) {
    const bool is_page = evhttp_request_get_command(request) == EVHTTP_REQ_GET;
    bool is_started = false;
    Reply reply = reply_or_failure([&] {
      guard_.vet_place(header_of(request, "Host").value_or(""), header_of(request, "Origin"));
      const std::string path = path_of(request);
      std::map<std::string, std::string> query = query_of(request);
      if (is_page && query.contains("ticket")) {
        return Reply{.status = 303, .headers = {{"Location", guard_.redeem(query["ticket"])}}};
      }
      guard_.vet_token(is_page ? query["token"] : header_of(request, "X-Vigil-Token").value_or(""));
      const auto route = routes_.find(path);
      if (route == routes_.end() || is_page != (path == "/")) {
        throw Failure(Failure::Code::Missing, "there is no such route");
      }
      start(route->second, request, std::move(query));
      is_started = true;
      return Reply{};
    });
    if (!is_started) send_reply(request, std::move(reply));
  }

  void start(const Route& route, evhttp_request* request,
             std::map<std::string, std::string> query) {
    if (jobs_.size() == kMostJobs) {
      throw Failure(Failure::Code::Busy, "too many requests are waiting; try again");
    }
    std::string body = body_of(request);
    Job& job = jobs_.emplace_back(base_.get(), request);
    job.request.query = std::move(query);
    job.request.body = std::move(body);
    crews_.at(static_cast<std::size_t>(route.lane)).add([this, &job, &route] {
      job.reply = reply_or_failure([&] {
        drop_if_abandoned(job.request);
        return route.answer(job.request);
      });
      job.is_done = true;
      bell_.ring();
    });
  }

  void send_replies() {
    bell_.silence();
    jobs_.remove_if([](Job& job) {
      if (!job.is_done) return false;
      send_reply(job.origin, std::move(job.reply));
      return true;
    });
  }

  Routes routes_;
  Freed<event_base> base_{event_base_new(), event_base_free};
  Freed<evhttp> http_{evhttp_new(base_.get()), evhttp_free};
  Guard guard_;
  live::Bell bell_;
  std::list<Job> jobs_;
  std::array<Crew, 5> crews_;  ///< By Lane. They are last, so that they end first.
};

Server::Server(std::uint16_t port, Routes routes)
    : loop_(std::make_unique<Loop>(port, std::move(routes))) {}

Server::~Server() = default;

Guard& Server::guard() { return loop_->guard(); }
void Server::run(int stop) { loop_->run(stop); }

}  // namespace vigil::studio
