cli-note = note
cli-cannot-read = Cannot read { $file }: { $cause }.
cli-cannot-write = Cannot write the result: { $cause }.
cli-not-text = Line { $line } is not UTF-8 text. Save the file as UTF-8.
cli-choose-vhost = { $complaint } Name it with --vhost.
cli-example-meant = { $complaint } Did you mean the example "{ $example }"?
cli-unknown-dismissal = The dismissal of "{ $id }" has no effect: no finding has that id.
cli-findings = Errors: { $errors }. Warnings: { $warnings }. Hints: { $hints }.{ $dismissed ->
        [0] {""}
       *[other] {" "}Dismissed: { $dismissed }.
    }
