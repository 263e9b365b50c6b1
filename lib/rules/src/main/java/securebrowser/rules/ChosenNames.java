package securebrowser.rules;

import java.util.List;

/**
 * Finds the segments of a path that users named, such as a repository, a branch or a file. It goes
 * by their place, since a name can be any word.
 */
record ChosenNames(List<Segment> segments, boolean edits) {
  /** Turns each into a segment with no terms. */
  void takeOut() {
    int dash = segments.stream().map(Segment::text).toList().indexOf("-");
    name(0, dash); // As in /group/project/-/issues.
    if (segments.size() > 2 && !segments.get(0).isName()) {
      takeOutAfterAnOwner();
    }
    for (int i = 0; i < segments.size() - 1; i++) {
      Segment next = segments.get(i + 1);
      if (!next.isName() && !next.has("settings")) {
        name(i + 1, Math.min(segments.size(), i + 1 + namesAfter(i)));
      }
    }
  }

  private void takeOutAfterAnOwner() {
    boolean goesOn = segments.size() > 3 && !segments.get(2).isName() && !segments.get(3).isName();
    Segment owner = segments.get(0);
    if (isAHandle(0) || (owner.isUnknown() && (hasAResourceAt(2) || goesOn))) {
      name(1, 2); // As in /owner/repository/issues.
    }
    Segment verb = segments.get(2);
    if (goesOn
        && verb.isVerb()
        && verb.writes()
        && (verb.text().startsWith("_") || (owner.isUnknown() && segments.get(3).isUnknown()))) {
      name(1, 2);
      name(3, segments.size()); // As in /owner/repository/edit/branch/file.
    }
  }

  private boolean isAHandle(int at) {
    return segments.get(at).text().matches("[~@].+");
  }

  private int namesAfter(int at) {
    Segment segment = segments.get(at);
    Segment next = segments.get(at + 1);
    if (segment.is("path-follows")) {
      return segments.size();
    }
    if (segment.is("two-names-follow") && segment.isPlural() && at + 2 < segments.size()) {
      return 2;
    }
    boolean collection = (segment.is("project") || segment.is("person")) && segment.isPlural();
    boolean content = segment.is("content") || segment.is("document") || segment.is("place");
    boolean team = segment.is("group") && segment.isPlural() && at + 3 < segments.size();
    boolean named =
        (content && !next.isKnown())
            || team
            || (collection && (hasAResourceAt(at + 2) || isEdited(at + 1)));
    return segment.is("name-follows") || (named && !next.isVerb()) ? 1 : 0;
  }

  /** As in PUT /projects/NAME. A user's own resources can stand in that place too. */
  private boolean isEdited(int at) {
    return edits && at == segments.size() - 1 && segments.get(at - 1).is("project");
  }

  private boolean hasAResourceAt(int at) {
    return at < segments.size() && !segments.get(at).isName() && !segments.get(at).isVerb();
  }

  private void name(int from, int to) {
    for (int i = from; i < to; i++) {
      segments.set(i, segments.get(i).asName());
    }
  }
}
