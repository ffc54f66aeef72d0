api-not-text = Expected YAML or JSON text, or an object.
api-not-time = Expected a time of up to 3650d: a number of milliseconds, or text such as 5s.
api-not-index = Expected the index of an event: a number from 0 up.
