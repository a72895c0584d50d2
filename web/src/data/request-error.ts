/** A request that got no data. `status` is HTTP's, or 0 where nothing answered. */
export class RequestError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
