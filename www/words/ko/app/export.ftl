## Labels in a Mermaid diagram

export-default-exchange = (기본 exchange)
export-alternate = alternate
export-dead-letter = dead-letter
export-republish = 재발행

## Comments and messages in client code. Each must stay on one line, without quotes or backslashes.

export-usage = Hopscope가 만든 코드입니다. 토폴로지를 선언한 뒤, 이름으로 지정한 클라이언트 하나를 실행합니다.
export-address = 브로커 주소는 AMQP_URL이며, 없으면 이 컴퓨터입니다. 끊긴 연결이 복구되지 않을 수 있으니 프로세스 관리자 아래에서 실행하세요.
export-policies = 클라이언트는 policy를 설정할 수 없습니다. 내보낸 definitions를 먼저 불러와야 queue에 설정이 적용됩니다.
export-work = 여기에 실제 작업을 넣으세요. 예외가 나면 실패한 시도입니다.
export-choices = 다음 중 하나를 고르세요:
export-returned = 라우팅되지 않아 반환되었습니다
export-refused = 브로커가 메시지를 거부했습니다
export-unguarded = 오류를 잡는 곳이 없으므로 프로세스가 종료됩니다.
export-hold = 응답하지 않습니다. 메시지는 unacked로 남아 prefetch 자리를 차지합니다.
export-already-acked = auto-ack이므로 브로커는 이미 이 메시지를 지웠습니다.
export-cancelled = 메시지가 없으면 브로커가 이 consumer를 취소한 것입니다.
export-permanent = 다시 시도해도 소용없을 때 던지세요.
export-handled = 이 id는 작업과 같은 트랜잭션에 저장하세요. 메모리는 프로세스가 죽으면 사라집니다.
export-republish-helper = 같은 메시지를 다른 주소로 보내며, 횟수는 header에 직접 기록합니다.
export-publish-helper = confirm을 켰을 때 false는 브로커가 메시지를 nack했거나 반환했다는 뜻입니다.
export-most-prefetch = container에는 항상 한도가 있으며, 이것이 최댓값입니다.
export-container-answers = listener가 반환하면 container가 ack하고, 예외를 던지면 nack합니다.
export-delivery-mode = 받은 메시지에는 delivery mode가 비어 있어 그대로 보내면 transient가 됩니다.
