api-not-text = YAML이나 JSON 텍스트, 또는 객체가 필요합니다.
api-not-time = 3650d 이하의 시각이 필요합니다. 밀리초 숫자나 5s 같은 텍스트로 적으세요.
api-not-index = 이벤트 번호가 필요합니다. 0 이상의 숫자로 적으세요.
