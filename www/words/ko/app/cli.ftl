cli-note = 참고
cli-cannot-read = { $file } 파일을 읽을 수 없습니다: { $cause }.
cli-cannot-write = 결과를 쓸 수 없습니다: { $cause }.
cli-not-text = { $line }행이 UTF-8 텍스트가 아닙니다. 파일을 UTF-8로 저장하세요.
cli-choose-vhost = { $complaint } --vhost로 지정하세요.
cli-example-meant = { $complaint } 혹시 "{ $example }" 예제인가요?
cli-unknown-dismissal = "{ $id }" id를 가진 진단이 없어 이 숨김은 효과가 없습니다.
cli-findings = 오류 { $errors }개, 경고 { $warnings }개, 힌트 { $hints }개.{ $dismissed ->
        [0] {""}
       *[other] {" "}숨긴 진단 { $dismissed }개.
    }
