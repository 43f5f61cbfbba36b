"""What a viewer sees on the table: a view goes in, sprites and click targets come out."""
