package securebrowser.cli.action;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;

/** A tab, as {@code secure_read} lists it. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Tab(String url, String title, boolean current) {}
