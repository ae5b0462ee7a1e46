#include "vigil/live/roster/roster.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "vigil/live/roster/news.h"
#include "vigil/report/notices.h"
#include "vigil/trace/choice/row_filter.h"

namespace vigil::live {

using Exit = report::Stint::Exit;

run::Plan plan_of_whole_rows(run::Plan first, const trace::RowFilter* where) {
  first.properties.clear();
  first.schema.events.clear();
  first.schema.clock.needed = true;
  for (std::size_t i = 0; i < first.schema.fields.size(); ++i) {
    trace::FieldRequest& field = first.schema.fields[i];
    field.events.clear();
    if (where == nullptr || std::ranges::count(where->fields(), i) == 0) field.optional = true;
  }
  return first;
}

Roster::Roster(Revising& revising, const report::Request& request, run::TraceResult& whole,
               Herald& herald)
    : revising_(revising),
      duty_{whole.path, &request, herald.wants()},
      whole_(whole),
      herald_(herald),
      text_(revising.text),
      porter_(bell_),
      reviser_(revising, duty_, bell_) {
  Draft first = std::move(revising.first);
  past_.names_seen = std::move(revising.names_seen);
  for (std::string& name : first.names) posts_.push_back({std::move(name), nullptr});
  for (Requirement& requirement : first.fresh) {
    Post& post = *std::ranges::find(posts_, requirement.name(), &Post::name);
    post.sentry = std::make_unique<Sentry>(std::move(requirement), duty_, past_.names_seen);
  }
}

void Roster::restore(const Roll& roll, const std::optional<trace::TimeBase>& clock) {
  past_ = roll.past;
  whole_.rows = roll.rows;
  if (roll.rows != 0) whole_.clock = clock.value();
  for (std::size_t i = 0; i < posts_.size(); ++i) {
    if (posts_[i].sentry) posts_[i].sentry->restore(roll.entries.at(i), whole_.clock);
  }
  reviser_.amend_scene([&](Reviser::Scene& scene) {
    if (roll.rows != 0) scene.clock = clock;
    scene.names_seen = past_.names_seen;
  });
}

void Roster::open() {
  note_stopped();
  reviser_.start();
  attend();
}

void Roster::attend() {
  bell_.silence();
  for (Revision& revision : reviser_.take()) {
    if (revision.refusal) {
      ++past_.refusals;
      herald_.complain(news_of_refusal(revising_.path, *revision.refusal));
      continue;
    }
    const Instant start = Instant::clock::now();
    apply(std::move(revision));
    paused_ += Instant::clock::now() - start;
  }
  bury(false);
}

void Roster::apply(Revision revision) {
  Change change{past_.next_row, whole_.rows};
  std::vector<Post> before = std::exchange(posts_, {});
  std::map<std::string_view, Post*> unmatched;
  for (Post& post : before) unmatched.emplace(post.name, &post);
  for (std::string& name : revision.names) {
    const auto old = unmatched.extract(name);
    const auto fresh = revision.fresh.extract(name);
    (!fresh ? change.kept : old ? change.replaced : change.added).push_back(name);
    if (fresh) fresh.mapped()->begin_after(whole_.rows);
    posts_.push_back({std::move(name), std::move(fresh ? fresh.mapped() : old.mapped()->sentry)});
  }
  for (const Post& post : before) {
    if (unmatched.contains(post.name)) change.removed.push_back(post.name);
  }
  ++past_.changes;
  text_ = std::move(revision.text);
  note_stopped();
  if (!revision.warnings.empty()) herald_.say(revision.warnings);
  herald_.announce(news_of(revising_.path, change));
  for (Post& post : before) {
    if (!post.sentry) continue;
    porter_.give(std::move(post.sentry),
                 unmatched.contains(post.name) ? Exit::Removed : Exit::Replaced);
  }
}

void Roster::bury(bool waits) {
  for (Porter::Remains& remains : porter_.take(waits)) {
    tell(remains.tidings);
    if (remains.stint.reach.rows == 0 && !remains.stint.error) continue;
    past_.former.add_former(std::move(remains.stint), duty_.request->fail_on);
  }
}

void Roster::note_stopped() {
  reviser_.amend_scene([&](Reviser::Scene& scene) {
    scene.stopped.clear();
    for (const Post& post : posts_) {
      if (!post.sentry) scene.stopped.push_back(post.name);
    }
  });
}

void Roster::note_names(const Sentry& sentry) {
  constexpr std::size_t kMostNames = 4096;
  for (const std::string& name : sentry.names_read()) {
    if (past_.names_seen.size() == kMostNames || !past_.names_seen.insert(name).second) continue;
    reviser_.amend_scene([&](Reviser::Scene& scene) { scene.names_seen.insert(name); });
  }
}

void Roster::read(const trace::Batch& batch, const trace::TimeBase& clock) {
  if (whole_.rows == 0) whole_.clock = clock;
  for (std::size_t first = 0; first < batch.size; first += sheet_.rows()) {
    sheet_.take(batch, first);
    for (const Post& post : posts_) {
      if (!post.sentry) continue;
      post.sentry->read(sheet_, batch, clock);
      note_names(*post.sentry);
    }
  }
  const auto size = static_cast<RowNumber>(batch.size);
  whole_.rows += size;
  const RowNumber greatest = batch.file_rows != nullptr
                                 ? std::ranges::max(std::span(batch.file_rows, batch.size))
                                 : batch.first + size - 1;
  past_.next_row = std::max(past_.next_row, greatest + 1);
  reviser_.amend_scene([&](Reviser::Scene& scene) {
    if (!scene.clock) scene.clock = clock;
    (scene.latest_row ? *scene.latest_row : scene.latest_row.emplace()).take(batch, batch.size - 1);
  });
  gather();
}

void Roster::hear_all() {
  std::vector<trace::Notice> notices;
  for (const Post& post : posts_) {
    if (post.sentry) post.sentry->hand_over(tidings_, notices);
  }
  std::set<std::string> said;  // Several may read one field.
  for (const trace::Notice& notice : notices) {
    if (said.insert(notice.message).second) herald_.say(report::Notices({}).hear(notice));
  }
  tell(tidings_);
}

/// Tells what the sentries have found, and dismisses those that have met a fault.
void Roster::gather() {
  hear_all();
  for (Post& post : posts_) {
    if (!post.sentry || !post.sentry->fault()) continue;
    const Tiding news = news_of_stop(post.name, *post.sentry->fault());
    porter_.give(std::move(post.sentry), Exit::Stopped);
    note_stopped();
    herald_.complain(news);
  }
}

void Roster::tell(std::vector<Tiding>& tidings) {
  std::vector<std::pair<RowNumber, const Tiding*>> in_order;
  in_order.reserve(tidings.size());
  for (const Tiding& tiding : tidings) in_order.emplace_back(tiding.order, &tiding);
  std::ranges::sort(in_order);
  for (const auto& [order, tiding] : in_order) herald_.relay(*tiding);
  tidings.clear();
  herald_.flush();
}

void Roster::advance(Ticks now) {
  for (const Post& post : posts_) {
    if (post.sentry) post.sentry->advance(now);
  }
  gather();
}

std::optional<Ticks> Roster::next_deadline() const {
  std::optional<Ticks> next;
  for (const Post& post : posts_) {
    const std::optional<Ticks> own = post.sentry ? post.sentry->next_deadline() : std::nullopt;
    if (own && (!next || own < next)) next = own;
  }
  return next;
}

void Roster::hasten() {
  for (const Post& post : posts_) {
    if (post.sentry) post.sentry->hasten();
  }
  gather();
}

std::vector<Figures::Property> Roster::standings() const {
  std::vector<Figures::Property> all;
  for (const Post& post : posts_) {
    if (!post.sentry) continue;
    all.push_back(figures_of(post.sentry->requirement().property(), post.sentry->standing()));
  }
  return all;
}

Figures::Changes Roster::changes() const {
  return {past_.changes, past_.refusals,
          std::ranges::count_if(posts_, [](const Post& post) { return !post.sentry; }),
          std::chrono::duration<double>(paused_).count()};
}

Roll Roster::save() const {
  Roll roll{text_, revising_.first_text, revising_.flags, {}, past_, whole_.rows};
  for (const Post& post : posts_) {
    roll.entries.push_back(post.sentry ? post.sentry->save() : Roll::Entry{post.name});
  }
  return roll;
}

report::Status Roster::conclude(End end, bool is_disordered) {
  settle();
  bool has_error = false;
  for (const Post& post : posts_) {
    has_error = has_error || !post.sentry;
    if (!post.sentry) continue;
    report::Stint stint = post.sentry->conclude(end, whole_.error, is_disordered);
    if (stint.error) herald_.say(*stint.error + "\n");
    has_error = has_error || stint.error;
    past_.former.listed.push_back(std::move(stint));
  }
  hear_all();
  if (has_error) return report::Status::Failed;
  return past_.former.has_failure(duty_.request->fail_on) ? report::Status::Violated
                                                          : report::Status::Passed;
}

}  // namespace vigil::live
