# Knits FOLDER/deck.Rmd into Markdown of Quarto's form, and writes FOLDER/report.yml. See engine.py.
local(envir = new.env(parent = baseenv()), {
  folder <- commandArgs(TRUE)[1]
  for (package in c("knitr", "svglite")) {
    if (!nzchar(system.file(package = package))) quit(status = 3)
  }
  invisible(loadNamespace("knitr"))
  job <- yaml::read_yaml(file.path(folder, "job.json"))
  report <- list(warnings = list())
  piece <- 0 # the one that is running
  line <- 0 # of its code
  seen <- new.env()

  # What the results rest on. Compiled readers, too, first pass their path to one of these functions.
  watch <- function(name, note) {
    watched <- get(name, baseenv())
    body(watched) <- call("{", note, body(watched))
    unlockBinding(name, baseenv())
    assign(name, watched, baseenv())
  }
  expand <- path.expand
  note <- function(kind, names) {
    if (piece == 0 || !is.character(names)) return()
    names <- names[!is.na(names) & nzchar(names) & nchar(names, "bytes") < 1000]
    if (kind != "variable") {
      names <- expand(names)
      names <- ifelse(grepl("^([/\\\\]|[A-Za-z]:)", names), names, file.path(getwd(), names))
    }
    for (name in names) seen[[paste0(kind, ":", name)]] <- TRUE
  }
  by_author <- function() identical(topenv(parent.frame(3)), globalenv())
  note_program <- function() if (by_author()) note("unseen", job$folder)
  note_variables <- function(names) note("variable", if (length(names)) names else if (by_author()) "*")
  note_patterns <- function(patterns) {
    if (any(grepl("[*?[]", dirname(patterns)))) note("unseen", job$folder) else note("listing", dirname(patterns))
  }
  for (name in c("file", "gzfile", "bzfile", "xzfile")) {
    watch(name, bquote(.(note)(if (grepl("[wa]", open)) "written" else "content", description)))
  }
  for (name in c("normalizePath", "path.expand")) watch(name, bquote(.(note)("content", path)))
  for (name in c("file.exists", "file.info")) watch(name, bquote(.(note)("content", c(...))))
  for (name in c("list.files", "dir", "list.dirs")) {
    watch(name, bquote(.(note)(if (recursive) "tree" else "listing", path)))
  }
  for (name in c("system", "system2", "pipe")) watch(name, bquote(.(note_program)()))
  watch("dir.exists", bquote(.(note)("content", paths)))
  watch("Sys.glob", bquote(.(note_patterns)(paths)))
  watch("Sys.getenv", bquote(.(note_variables)(x)))

  fenced <- function(text, info = "") {
    text <- sub("\n+$", "", paste(text, collapse = "\n"))
    fence <- strrep("`", max(3, attr(gregexpr("`+", text)[[1]], "match.length") + 1))
    paste0("\n\n", fence, info, "\n", text, "\n", fence, "\n\n")
  }
  echoed <- function(x, options) {
    fenced(x, sprintf("{.%s .cell-code%s}", tolower(options$engine), strrep(" .fenced", isTRUE(options$fenced))))
  }
  printed <- function(x, options) {
    if (isTRUE(options$collapse) && isTRUE(options$echo) && !isTRUE(options$fenced)) return(echoed(x, options))
    paste0("\n\n::: {.cell-output-stdout}", fenced(x), ":::\n\n")
  }
  quoted <- function(name, value) {
    if (length(value) && !is.na(value)) sprintf(' %s="%s"', name, gsub('"', '\\\\"', value))
  }
  inline_number <- function(x) {
    is_small <- isTRUE(abs(x) < 1e-4)
    x <- (if (is_small) signif else round)(x, getOption("digits"))
    text <- format(x, digits = 15, scientific = getOption("scipen") + if (is_small) 0 else 5)
    sub("e\\+?(-?)0*(\\d+)$", "\\\\times 10^{\\1\\2}", text)
  }
  to_terminal <- structure(TRUE, terminal = TRUE)

  knitr::render_markdown()
  knitr::opts_knit$set(
    root.dir = job$folder, progress = FALSE, rmarkdown.pandoc.to = "revealjs", quarto.version = 1
  )
  options(knitr.table.format = "pipe", knitr.duplicate.label = "allow", cli.num_colors = 1)
  knitr::opts_chunk$set(
    echo = FALSE, error = FALSE, warning = to_terminal, message = FALSE, comment = NA,
    fig.width = 10, fig.height = 5, screenshot.force = FALSE
  )
  knitr::opts_chunk$set(job$defaults)
  if (length(job$params)) assign("params", job$params, globalenv())

  knitr::opts_hooks$set(label = function(options) {
    dashed <- grep("-", names(options), value = TRUE)
    options[chartr("-", ".", dashed)] <- options[dashed]
    options[unlist(job$off[[piece]])] <- FALSE
    if (identical(options[["output"]], "asis")) options$results <- "asis"
    if (isFALSE(options[["output"]])) {
      options[c("results", "fig.show", "warning", "message")] <- list("hide", "hide", FALSE, FALSE)
    }
    if (identical(options$echo, "fenced")) options[c("echo", "fenced")] <- TRUE
    if (!is.null(options$fig.asp)) options$fig.height <- options$fig.width * options$fig.asp
    # knitr's own cache does not notice changed data.
    options[c("dev", "dev.args", "fig.ext", "cache")] <- list("svglite", NULL, "svg", FALSE)
    options$fig.path <- file.path(folder, paste0("plot-", piece, "-"))
    options
  })

  evaluate <- knitr::knit_hooks$get("evaluate")
  knitr::knit_hooks$set(
    evaluate = function(code, ..., output_handler) {
      ahead <- 0
      output_handler$source <- function(source, ...) {
        line <<- ahead
        ahead <<- ahead + max(1, length(strsplit(source$src, "\n")[[1]]))
        source
      }
      evaluate(code, ..., output_handler = output_handler)
    },
    source = echoed,
    output = function(x, options) if (identical(options$results, "asis")) x else printed(x, options),
    message = printed,
    error = printed,
    warning = function(x, options) {
      if (!identical(options$warning, to_terminal)) return(printed(x, options))
      report$warnings <<- c(report$warnings, list(list(piece = piece, line = 0, text = sub("^Warning", "R", trimws(x)))))
      ""
    },
    plot = function(x, options) {
      label <- options$label
      if (isTRUE(options$fig.num > 1)) label <- paste0(label, "-", options$fig.cur)
      caption <- if (length(options$fig.subcap)) options$fig.subcap else options$fig.cap
      caption <- if (is.character(caption) && !is.na(caption[1])) caption[[1]]
      paste0(
        "\n\n![](<", if (startsWith(x, folder)) basename(x) else x, ">){",
        if (startsWith(label, "fig-")) paste0("#", label), quoted("fig-cap", caption),
        quoted("fig-alt", options$fig.alt), quoted("fig-align", setdiff(options$fig.align, "default")),
        quoted("width", grep("%$", options$out.width, value = TRUE)), "}\n\n"
      )
    },
    chunk = function(x, options) {
      if (identical(options$results, "asis") || options$engine == "asis") return(x)
      caption <- quoted("tbl-cap", options$tbl.cap[1])
      if (!length(options$fig.subcap)) return(paste0("::: {.cell", caption, "}\n", x, "\n\n:::"))
      paste0("::: {#", options$label, " .cell}\n", x, "\n\n", options$fig.cap[1], "\n:::")
    },
    inline = function(x) {
      if (is.numeric(x)) return(paste(vapply(x, inline_number, ""), collapse = ", "))
      text <- paste(as.character(x), collapse = ", ")
      is_text <- job$escaped[[piece]] && !inherits(x, c("AsIs", "knit_asis"))
      if (is_text) gsub("([][\\\\`*_{}<>#$@|~^&])", "\\\\\\1", text) else text
    }
  )
  if (identical(job$defaults$df.print, "kable")) {
    registerS3method("knit_print", "data.frame", envir = asNamespace("knitr"), function(x, ...) {
      knitr::knit_print(knitr::kable(x))
    })
  }
  options(ldk.begin = function(number) {
    piece <<- number
    line <<- 0
    knitr::asis_output(job$separator)
  })

  tryCatch(
    knitr::knit(file.path(folder, "deck.Rmd"), file.path(folder, "deck.md"), quiet = TRUE, envir = globalenv()),
    error = function(error) {
      package <- if (inherits(error, "packageNotFoundError")) error$package
      report$error <<- list(piece = piece, line = line, text = conditionMessage(error), package = package)
    }
  )
  piece <- 0
  packages <- setdiff(loadedNamespaces(), "base")
  report$seen <- as.list(ls(seen))
  report$packages <- as.list(file.path(vapply(packages, getNamespaceInfo, "", "path"), "DESCRIPTION"))
  report$libraries <- as.list(unname(c(.libPaths(), R.home())))
  report$temporary <- tempdir()
  yaml::write_yaml(report, file.path(folder, "report.yml"))
})
