cli-note = note
cli-cannot-read = Cannot read { $file }: { $cause }.
cli-cannot-write = Cannot write the result: { $cause }.
cli-not-text = This is not UTF-8 text. Save the file as UTF-8.
cli-choose-vhost = { $complaint } Name it with --vhost.
