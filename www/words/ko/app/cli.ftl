cli-note = 참고
cli-cannot-read = { $file } 파일을 읽을 수 없습니다: { $cause }.
cli-cannot-write = 결과를 쓸 수 없습니다: { $cause }.
cli-not-text = UTF-8 텍스트가 아닙니다. 파일을 UTF-8로 저장하세요.
cli-choose-vhost = { $complaint } --vhost로 지정하세요.
